#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace tenwide::net {

/// Where a connection comes from.
struct Caller {
  std::string address;  ///< An IPv4 address, ::1, or an IPv6 /64: what limits and logs go by.
  bool loopback = false;
};

/// An IPv4 address is given mapped, as ::ffff:a.b.c.d.
Caller caller_from(const std::array<unsigned char, 16>& ipv6);

/// Who may use something.
enum class Reach : std::uint8_t { Nowhere, Loopback, Anywhere };

inline bool reaches(Reach reach, const Caller& caller) {
  return reach == Reach::Anywhere || (reach == Reach::Loopback && caller.loopback);
}

}  // namespace tenwide::net
