#include "server/net/sockets.hpp"

#include <netinet/tcp.h>

#include <algorithm>
#include <boost/asio/ip/v6_only.hpp>
#include <set>

namespace tenwide::net {
namespace {

Acceptor open_acceptor(asio::io_context& io, const asio::ip::tcp::endpoint& endpoint, bool shared) {
  Acceptor acceptor(io, endpoint.protocol());
  acceptor.set_option(Acceptor::reuse_address(true));
  if (const int on = 1; shared)
    ::setsockopt(acceptor.native_handle(), SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
  if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
  acceptor.bind(endpoint);
  acceptor.listen(1 << 16);  // The kernel lowers it to its own limit.
  acceptor.non_blocking(true);
  return acceptor;
}

/// IPv4 first.
std::set<asio::ip::address> addresses_of(asio::io_context& io, const std::string& host) {
  ErrorCode error;
  const asio::ip::address literal = asio::ip::make_address(host, error);
  if (!error) return {literal};
  std::set<asio::ip::address> addresses;
  for (const auto& entry : Resolver(io).resolve(host, "0", Resolver::numeric_service)) {
    addresses.insert(entry.endpoint().address());
  }
  return addresses;
}

bool machine_lacks(const ErrorCode& error) {
  return error == boost::system::errc::address_family_not_supported ||
         error == boost::system::errc::address_not_available;
}

std::list<Acceptor> listen_on(asio::io_context& io, const std::string& host, std::uint16_t port,
                              bool shared) {
  std::list<Acceptor> acceptors;
  ErrorCode lack = asio::error::host_not_found;
  for (const asio::ip::address& ip : addresses_of(io, host)) {
    try {
      port = acceptors.emplace_back(open_acceptor(io, {ip, port}, shared)).local_endpoint().port();
    } catch (const boost::system::system_error& fault) {
      if (!machine_lacks(fault.code())) throw;
      lack = fault.code();
    }
  }
  if (acceptors.empty() && host == "::") return listen_on(io, "0.0.0.0", port, shared);
  if (acceptors.empty()) throw boost::system::system_error(lack);
  return acceptors;
}

}  // namespace

std::list<Acceptor> open_acceptors(asio::io_context& io, const Endpoint& endpoint) try {
  // A port that the kernel picks could otherwise be another's.
  return listen_on(io, endpoint.host, endpoint.port, endpoint.shared && endpoint.port != 0);
} catch (const boost::system::system_error& fault) {
  throw ListenError(fault.code().message(), fault.code() == asio::error::address_in_use);
}

bool prepare(Socket& socket, const SocketLimits& limits) {
  const auto set = [&](int level, int option, std::int64_t value) {
    const int number = static_cast<int>(value);
    return ::setsockopt(socket.native_handle(), level, option, &number, sizeof number) == 0;
  };
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
#ifdef __linux__
  set(IPPROTO_TCP, TCP_KEEPIDLE, std::max<std::int64_t>(1, limits.dead_peer_seconds / 2));
  set(IPPROTO_TCP, TCP_KEEPINTVL, std::max<std::int64_t>(1, limits.dead_peer_seconds / 6));
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, limits.dead_peer_seconds * 1000);
  // Output for a slow peer should wait in its protocol, where newer data can replace it, not in the kernel.
  set(IPPROTO_TCP, TCP_NOTSENT_LOWAT, 16 << 10);
#endif
  ErrorCode error;
  socket.non_blocking(true, error);  // NOLINT(bugprone-unused-return-value)
  return !error && set(IPPROTO_TCP, TCP_NODELAY, 1);
}

Millis silence_of([[maybe_unused]] Socket& socket) {
#ifdef __linux__
  tcp_info info{};
  socklen_t size = sizeof info;
  if (::getsockopt(socket.native_handle(), IPPROTO_TCP, TCP_INFO, &info, &size) != 0) return 0;
  // Bytes that cannot even leave this machine are probed for, and not counted as unacknowledged.
  if (info.tcpi_unacked > 0 || info.tcpi_probes > 0) {
    return std::min(info.tcpi_last_ack_recv, info.tcpi_last_data_recv);
  }
#endif
  return 0;
}

RemoteHost remote_host_at(const asio::ip::tcp::endpoint& endpoint) {
  const asio::ip::address ip = endpoint.address();
  return remote_host_from(
      (ip.is_v6() ? ip.to_v6() : make_address_v6(asio::ip::v4_mapped, ip.to_v4())).to_bytes());
}

}  // namespace tenwide::net
