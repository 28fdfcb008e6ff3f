#pragma once

#include <string>
#include <vector>

#include "server/net/remote_host.hpp"

namespace tenwide::net {

/// One of this machine's addresses.
struct OwnAddress {
  std::string host;
  /// How a client on the same network would look.
  RemoteHost neighbour;
};

/// The addresses at which a listener on `host`, an IP address, is reached: IPv4 first, and loopback last.
/// If they cannot be listed, the machine's name stands in for them.
std::vector<OwnAddress> addresses_served_by(const std::string& host);

}  // namespace tenwide::net
