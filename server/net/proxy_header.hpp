#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "server/ip/ip_range.hpp"

namespace tenwide::net {

/// What a connection's first bytes say in the PROXY protocol, version 1 or 2.
struct ProxyHeader {
  /// Version 1 has a limit of its own, of 107.
  static constexpr std::size_t kMostBytes = 4096;

  enum class State : std::uint8_t {
    Absent,     ///< The bytes open with neither signature.
    Partial,    ///< It takes more bytes to tell. There are then fewer than kMostBytes.
    Malformed,  ///< They have a signature, and break its rules.
    Whole,
  };

  State state = State::Absent;
  std::size_t size = 0;
  /// Nothing for a proxy's own health check, and for a visitor who has no IP address.
  std::optional<ip::IpAddress> source;
  /// The visitor reached the proxy with TLS, which only version 2 can say.
  bool tls = false;

  bool operator==(const ProxyHeader&) const = default;
};

ProxyHeader read_proxy_header(std::string_view opening);

}  // namespace tenwide::net
