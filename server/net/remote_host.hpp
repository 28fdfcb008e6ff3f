#pragma once

#include <cstdint>
#include <string>

#include "server/ip/ip_range.hpp"

namespace tenwide::net {

/// Where a connection comes from.
struct RemoteHost {
  std::string address;  ///< An IPv4 address, ::1, or an IPv6 /64: what limits and logs go by.
  bool loopback = false;
  bool lan = false;      ///< A private or link-local address.
  ip::IpAddress ip{};    ///< Whole: what bans and trusted proxies go by.
  bool proxied = false;  ///< A trusted proxy gave the address.
};

RemoteHost remote_host_from(const ip::IpAddress& ipv6);
/// A visitor whom a trusted proxy names. One on the proxy's own machine counts as `lan`, never as loopback.
RemoteHost proxied_host(const ip::IpAddress& ipv6);

/// Whoever is behind a proxy that does not name them, or is not believed. They may be anywhere.
inline RemoteHost someone_behind(const RemoteHost& proxy) {
  return {.address = proxy.address, .ip = proxy.ip};
}

/// Who may use something.
enum class AccessScope : std::uint8_t { Nowhere, Loopback, Lan, Anywhere };

inline bool in_scope(AccessScope scope, const RemoteHost& remote) {
  if (scope == AccessScope::Lan) return remote.loopback || remote.lan;
  return scope == AccessScope::Anywhere || (scope == AccessScope::Loopback && remote.loopback);
}

}  // namespace tenwide::net
