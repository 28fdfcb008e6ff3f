#pragma once

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Checks what is said in one room against the limits on length and rate.
class RoomChat {
 public:
  /// The message for everyone in the room. Throws Refused.
  pb::ServerMessage take(const Context& context, Peer& speaker, const pb::Say& say);

 private:
  TokenBucket allowance_;
};

}  // namespace tenwide::hall
