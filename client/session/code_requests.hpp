#pragma once

#include <optional>
#include <string_view>

#include "client/session/model.hpp"
#include "client/session/refusal_queue.hpp"
#include "client/session/server_connection.hpp"

namespace tenwide::client {

inline constexpr std::string_view kNoCodes =
    "this server is too old for codes; 'tenwide-cli identity export' can carry a name to another machine";

/// Keeps the model's `new_code`. Only the latest request counts, and it is made again over each new link
/// until it is answered.
class CodeRequests {
 public:
  CodeRequests(ServerConnection& connection, Model& model, RefusalQueue& refusals)
      : connection_(connection), model_(model), refusals_(refusals) {}

  void ask(pb::CodeKind kind);
  /// Sends the open request, if there is a link.
  void send();
  /// Ignores a message that does not answer the open request.
  void on_message(const pb::ServerMessage& message);

 private:
  ServerConnection& connection_;
  Model& model_;
  RefusalQueue& refusals_;
  std::optional<pb::CodeKind> wanted_;
  RequestId id_ = 0;
};

}  // namespace tenwide::client
