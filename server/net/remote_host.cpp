#include "server/net/remote_host.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>

namespace tenwide::net {
namespace {

/// 10/8, 172.16/12, 192.168/16 and 169.254/16.
bool is_lan_ipv4(const std::array<unsigned char, 4>& bytes) {
  return bytes[0] == 10 || (bytes[0] == 172 && (bytes[1] & 0xF0) == 16) ||
         (bytes[0] == 192 && bytes[1] == 168) || (bytes[0] == 169 && bytes[1] == 254);
}

}  // namespace

RemoteHost remote_host_from(const ip::IpAddress& ipv6) {
  namespace ip = boost::asio::ip;
  const ip::address_v6 address(ipv6);
  if (address.is_v4_mapped()) {
    const ip::address_v4 ipv4 = ip::make_address_v4(ip::v4_mapped, address);
    return {ipv4.to_string(), ipv4.is_loopback(), is_lan_ipv4(ipv4.to_bytes()), ipv6};
  }
  if (address.is_loopback()) return {address.to_string(), true, false, ipv6};
  // One subscriber commonly holds a whole /64.
  ip::address_v6::bytes_type network{};
  std::copy_n(ipv6.begin(), 8, network.begin());
  const bool unique_local = (ipv6[0] & 0xFE) == 0xFC;
  return {ip::address_v6(network).to_string() + "/64", false, unique_local || address.is_link_local(), ipv6};
}

RemoteHost proxied_host(const ip::IpAddress& ipv6) {
  const RemoteHost host = remote_host_from(ipv6);
  return {.address = host.address, .lan = host.lan || host.loopback, .ip = ipv6, .proxied = true};
}

}  // namespace tenwide::net
