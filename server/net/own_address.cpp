#include "server/net/own_address.hpp"

#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <boost/asio/ip/host_name.hpp>
#include <cstring>
#include <memory>
#include <utility>

#include "server/net/sockets.hpp"

namespace tenwide::net {
namespace {

std::vector<asio::ip::address> interface_addresses() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner(first, ::freeifaddrs);
  std::vector<asio::ip::address> addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || (entry->ifa_flags & IFF_RUNNING) == 0) continue;
    const int family = entry->ifa_addr->sa_family;
    if (family != AF_INET && family != AF_INET6) continue;
    asio::ip::tcp::endpoint endpoint;
    std::memcpy(endpoint.data(), entry->ifa_addr,
                family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6));
    addresses.push_back(endpoint.address());
  }
  return addresses;
}

}  // namespace

std::vector<OwnAddress> addresses_served_by(const std::string& host) {
  const asio::ip::address listening = asio::ip::make_address(host);
  std::vector addresses{listening};
  if (listening.is_unspecified()) {
    addresses = interface_addresses();
    // As under the systemd unit, which forbids the kind of socket that lists them.
    if (addresses.empty()) return {{asio::ip::host_name(), {.lan = true}}};
    // Browsers take no link-local IPv6 address.
    std::erase_if(addresses, [&](const asio::ip::address& one) {
      return one.is_v6() && (listening.is_v4() || one.to_v6().is_link_local());
    });
    std::ranges::stable_sort(addresses, {}, [](const asio::ip::address& one) {
      return std::pair(one.is_loopback(), one.is_v6());
    });
  }
  std::vector<OwnAddress> served;
  served.reserve(addresses.size());
  for (const asio::ip::address& one : addresses)
    served.push_back({one.to_string(), remote_host_at({one, 0})});
  return served;
}

}  // namespace tenwide::net
