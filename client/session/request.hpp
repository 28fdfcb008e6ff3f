#pragma once

#include <cstdint>

#include "proto/protocol.pb.h"

namespace tenwide::client {

/// A ClientMessage.id. It rises through a session, from 1, and 0 stands for no request.
using RequestId = std::uint32_t;

/// Whether a request of this kind, a ClientMessage field number, replaces what the connection is doing.
constexpr bool starts_activity(std::uint32_t kind) {
  using Kind = pb::ClientMessage;
  return kind == Kind::kPlay || kind == Kind::kResume || kind == Kind::kWatch || kind == Kind::kCreateRoom ||
         kind == Kind::kJoinRoom || kind == Kind::kQuickMatch;
}

}  // namespace tenwide::client
