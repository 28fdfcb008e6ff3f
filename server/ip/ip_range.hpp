#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenwide::ip {

/// An IPv4 address is held mapped, as ::ffff:a.b.c.d.
using IpAddress = std::array<unsigned char, 16>;

inline constexpr std::string_view kRangeRule =
    "an address is such as 192.0.2.7 or 2001:db8::7, and a range such as 192.0.2.0/24 or 2001:db8::/48";

/// The addresses that share their first `bits` bits with `first`.
struct IpRange {
  IpAddress first{};
  int bits = 128;  ///< Of the mapped address, so an IPv4 /24 has 120.

  /// A range of IPv6 addresses, even ::/0, holds no IPv4 address.
  [[nodiscard]] bool contains(const IpAddress& address) const;
  /// In its one shortest spelling. A single address has no slash.
  [[nodiscard]] std::string text() const;
  auto operator<=>(const IpRange&) const = default;
};

bool is_ipv4(const IpAddress& address);

/// Every range that holds all of `range`, from the widest to itself.
std::vector<IpRange> ranges_around(const IpRange& range);

std::optional<IpAddress> parse_ip(std::string_view typed);

/// Takes a single address too. Bits beyond the prefix are cleared.
std::optional<IpRange> parse_range(std::string_view typed);

}  // namespace tenwide::ip
