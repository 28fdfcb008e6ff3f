#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <cstdint>
#include <list>
#include <string>

#include "common/base/millis.hpp"
#include "server/net/asio.hpp"
#include "server/net/limits.hpp"
#include "server/net/listener.hpp"
#include "server/net/remote_host.hpp"

/// Opening sockets and setting their options.
namespace tenwide::net {

using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;
using Resolver = asio::ip::basic_resolver<asio::ip::tcp, Executor>;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;

/// One for each of the host's addresses that this machine has, all on one port. Throws ListenError if there
/// is none.
std::list<Acceptor> open_acceptors(asio::io_context& io, const Endpoint& endpoint);

/// Returns false if the socket is unusable, as after a reset.
bool prepare(Socket& socket, const SocketLimits& limits);

/// As Channel::silent_for. It is always 0 on systems other than Linux.
Millis silence_of(Socket& socket);

RemoteHost remote_host_at(const asio::ip::tcp::endpoint& endpoint);

}  // namespace tenwide::net
