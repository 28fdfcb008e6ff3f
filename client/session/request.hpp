#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/wire/frame.hpp"
#include "proto/protocol.pb.h"

namespace tenwide::client {

/// A ClientMessage.id. It rises through a session, from 1, and 0 stands for no request.
using RequestId = std::uint32_t;

inline constexpr std::string_view kTooLongToSend = "that is too long to send";

inline bool fits_a_frame(const pb::ClientMessage& request) {
  constexpr std::size_t kLongestIdField = 7;
  return request.ByteSizeLong() + kLongestIdField <= wire::kMaxClientFrame;
}

/// Whether a request of this kind, a ClientMessage field number, replaces what the connection is doing.
constexpr bool starts_activity(std::uint32_t kind) {
  using Kind = pb::ClientMessage;
  return kind == Kind::kPlay || kind == Kind::kResume || kind == Kind::kWatch || kind == Kind::kCreateRoom ||
         kind == Kind::kJoinRoom || kind == Kind::kQuickMatch;
}

/// Whether only a server with FEATURE_ROOM_RULES knows it. One without takes `Ready.sit_out` for not ready.
inline bool needs_room_rules(const pb::ClientMessage& request) {
  return (request.kind_case() >= pb::ClientMessage::kSetRules &&
          request.kind_case() <= pb::ClientMessage::kTarget) ||
         request.quick_match().against_bot();
}

/// Whether only a server with FEATURE_PROFILES knows it.
inline bool needs_profiles(const pb::ClientMessage& request) {
  return request.has_profile() || request.has_best() || request.top().limit() > 0;
}

}  // namespace tenwide::client
