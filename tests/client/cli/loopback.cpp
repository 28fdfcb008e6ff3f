#include "tests/client/cli/loopback.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace tenwide::test {
namespace {

sockaddr_in loopback_at(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

LoopbackListener::LoopbackListener(std::function<void(int)> serve)
    : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in local = loopback_at(0);
  auto* const generic = reinterpret_cast<sockaddr*>(&local);
  socklen_t size = sizeof local;
  if (::bind(listener_.get(), generic, size) != 0 || (serve && ::listen(listener_.get(), 8) != 0) ||
      ::getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  port_ = ntohs(local.sin_port);
  thread_ = std::thread([this, serve = std::move(serve)] {
    while (const FileDescriptor socket{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)})
      serve(socket.get());
  });
}

LoopbackListener::~LoopbackListener() {
  ::shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
}

std::string receive_some(int socket) {
  std::array<char, 16384> block{};
  const ssize_t count = ::recv(socket, block.data(), block.size(), 0);
  return {block.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

void send_all(int socket, std::string_view bytes) {
  ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void BreakingProxy::relay(int client) {
  ++links;
  const FileDescriptor upstream(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int server = upstream.get();
  const sockaddr_in remote = loopback_at(server_port_);
  bool open = ::connect(server, reinterpret_cast<const sockaddr*>(&remote), sizeof remote) == 0;
  for (std::array<pollfd, 2> ends{{{client, POLLIN, 0}, {server, POLLIN, 0}}};
       open && ::poll(ends.data(), 2, -1) > 0;) {
    const bool upward = ends[0].revents != 0;
    const std::string bytes = receive_some(upward ? client : server);
    const Break broken = upward ? next_break.exchange(Break::None) : Break::None;
    if (broken != Break::BeforeServer) send_all(upward ? server : client, bytes);
    open = !bytes.empty() && broken == Break::None;
  }
}

}  // namespace tenwide::test
