#pragma once

#include <optional>
#include <string>

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Tells peers what they did not ask for: announcements, the message of the day, a drain, and their rights.
class Announcer {
 public:
  explicit Announcer(Context& context) : context_(context) {}

  /// `name` is empty for the operator. Returns how many connections can show it.
  std::size_t say(const std::string& name, const std::string& text);
  void tell_motd() const;
  void tell_drain() const;
  /// For a peer that has come during one.
  void tell_drain(const Peer& peer) const;
  /// To each peer whose rights are no longer what it was told.
  void tell_rights() const;

  /// What was last said, for a while.
  [[nodiscard]] std::optional<std::string> latest() const;

 private:
  [[nodiscard]] pb::ServerMessage drain_notice() const;
  /// A client of release 1.0 gets `as_chat` instead, if it is in a room.
  std::size_t tell_all(const pb::ServerMessage& notice, const std::string& as_chat) const;

  Context& context_;
  std::string latest_;
  std::int64_t latest_until_ms_ = 0;
};

}  // namespace tenwide::hall
