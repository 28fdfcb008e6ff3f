#pragma once

#include <cstdint>
#include <string>

#include "server/ip/ip_range.hpp"

namespace tenwide::net {

/// Where a connection comes from.
struct RemoteHost {
  std::string address;  ///< An IPv4 address, ::1, or an IPv6 /64: what limits and logs go by.
  bool loopback = false;
  bool lan = false;    ///< A private or link-local address.
  ip::IpAddress ip{};  ///< Whole: what bans and trusted proxies go by.
};

RemoteHost remote_host_from(const ip::IpAddress& ipv6);

/// Who may use something.
enum class AccessScope : std::uint8_t { Nowhere, Loopback, Lan, Anywhere };

inline bool in_scope(AccessScope scope, const RemoteHost& remote) {
  if (scope == AccessScope::Lan) return remote.loopback || remote.lan;
  return scope == AccessScope::Anywhere || (scope == AccessScope::Loopback && remote.loopback);
}

}  // namespace tenwide::net
