#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::wire {

inline constexpr std::uint16_t kDefaultPort = 10020;
inline constexpr std::string_view kAddressRule = "an address is HOST, HOST:PORT or [IPv6]:PORT";

struct Address {
  std::string host;  ///< In lower case, without brackets.
  std::uint16_t port = kDefaultPort;

  /// HOST:PORT or [IPv6]:PORT.
  [[nodiscard]] std::string to_string() const;
  bool operator==(const Address&) const = default;
};

/// Nothing, if `typed` breaks kAddressRule. Port 0 is allowed, for listening.
std::optional<Address> parse_address(std::string_view typed, std::uint16_t usual_port = kDefaultPort);

}  // namespace tenwide::wire
