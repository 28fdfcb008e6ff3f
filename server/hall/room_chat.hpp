#pragma once

#include <string>

#include "server/hall/context.hpp"

namespace tenwide::hall {

pb::ServerMessage chat_message(const std::string& name, const std::string& text);

/// A client of release 1.0 has only a room's chat in which to show the message of the day.
void chat_motd(const Context& context, Peer& peer);

/// Throws Refused past the limit for one connection.
void charge_for_chat(const Context& context, Peer& speaker);

/// Checks what is said in one room against mutes and the limits on length and rate.
class RoomChat {
 public:
  /// The message for everyone in the room. Throws Refused.
  pb::ServerMessage take(const Context& context, Peer& speaker, const pb::Say& say);

 private:
  TokenBucket allowance_;
};

}  // namespace tenwide::hall
