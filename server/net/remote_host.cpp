#include "server/net/remote_host.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>

namespace tenwide::net {

RemoteHost remote_host_from(const std::array<unsigned char, 16>& ipv6) {
  namespace ip = boost::asio::ip;
  const ip::address_v6 address(ipv6);
  if (address.is_v4_mapped()) {
    const ip::address_v4 ipv4 = ip::make_address_v4(ip::v4_mapped, address);
    return {ipv4.to_string(), ipv4.is_loopback()};
  }
  if (address.is_loopback()) return {address.to_string(), true};
  // One subscriber commonly holds a whole /64.
  ip::address_v6::bytes_type network{};
  std::copy_n(ipv6.begin(), 8, network.begin());
  return {ip::address_v6(network).to_string() + "/64", false};
}

}  // namespace tenwide::net
