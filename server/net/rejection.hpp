#pragma once

#include <cstdint>
#include <string_view>

namespace tenwide::net {

enum class RejectReason : std::uint8_t {
  ServerFull,
  TooManyConnections,
  TooFast,
  TimedOut,
  Malformed,
  ShuttingDown,
};

/// Why the server ends a connection. Each protocol tells the peer in its own way.
struct Rejection {
  RejectReason reason;
  std::string_view text;
};

}  // namespace tenwide::net
