#pragma once

#include <optional>
#include <string>

#include "server/ip/ip_range.hpp"
#include "server/net/trusted_proxies.hpp"

/// Reading what a trusted proxy says of its visitor. docs/proxy.md has the reasoning.
namespace tenwide::web {

/// A header is here if the request has it, even empty. A repeated header's values are joined by commas.
struct ForwardingHeaders {
  std::optional<std::string> x_forwarded_for;
  std::optional<std::string> forwarded;
  std::optional<std::string> x_real_ip;
  std::string x_forwarded_proto;
  std::string x_forwarded_host;
};

struct Forwarding {
  std::optional<ip::IpAddress> address;
  std::optional<bool> tls;  ///< Between the visitor and the proxy.
  std::string host;
};

/// Only the first of the three headers that is present gives the address, even if it has none to give: a
/// later one may be the visitor's own.
Forwarding read_forwarding(const ForwardingHeaders& headers, const net::TrustedProxies& proxies);

}  // namespace tenwide::web
