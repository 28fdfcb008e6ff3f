#pragma once

#include "proto/protocol.pb.h"

namespace tenwide::client {

/// Makes a message's text safe to show. Returns false if it breaks the protocol in a way that needs no
/// context to see. A snapshot needs its table, and is left to wire::read_snapshot.
[[nodiscard]] bool check_and_clean(pb::ServerMessage& message);

}  // namespace tenwide::client
