#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "client/session/model.hpp"
#include "client/session/server_connection.hpp"

namespace tenwide::client {

inline constexpr std::string_view kNoModeration = "this server is too old for reports and moderators";

/// Keeps what the server announces, this player's rights, and the answer to a report or a moderator's act.
class Community {
 public:
  Community(ServerConnection& connection, Model& model) : connection_(connection), model_(model) {}

  /// A Report, or a Moderate that changes something. Only the latest counts. It waits for a link, but is
  /// never sent twice.
  void ask(const pb::ClientMessage& request);
  void on_welcome();
  /// Returns whether the message answers one of its own requests, and so concerns nothing else.
  bool on_message(const pb::ServerMessage& message);
  std::optional<pb::Notice> take_notice();

 private:
  void send();
  void ask_about_mute();
  void refuse(pb::Refusal::Code code, std::string_view text);
  void on_notice(const pb::Notice& notice);

  ServerConnection& connection_;
  Model& model_;
  std::deque<pb::Notice> notices_;
  std::optional<pb::ClientMessage> request_;
  RequestId id_ = 0;
  RequestId mute_question_ = 0;
};

}  // namespace tenwide::client
