#include "server/app/health.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "common/text/unicode.hpp"

namespace tenwide::app {
namespace {

/// Returns 0, or the errno of the failure.
int ask_healthz(const addrinfo& server, std::string& answer) {
  constexpr std::string_view kRequest = "GET /healthz HTTP/1.0\r\n\r\n";
  constexpr timeval kPatience{.tv_sec = 5};
  const int socket = ::socket(server.ai_family, server.ai_socktype, server.ai_protocol);
  if (socket < 0) return errno;
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    ::setsockopt(socket, SOL_SOCKET, option, &kPatience, sizeof kPatience);
  }
  std::array<char, 2048> block{};
  ssize_t count = -1;
  if (::connect(socket, server.ai_addr, server.ai_addrlen) == 0 &&
      ::send(socket, kRequest.data(), kRequest.size(), MSG_NOSIGNAL) > 0) {
    count = ::recv(socket, block.data(), block.size(), MSG_WAITALL);
  }
  const int cause = errno == EAGAIN || errno == EINPROGRESS ? ETIMEDOUT : errno;
  ::close(socket);
  if (count < 0) return cause;
  answer.assign(block.data(), static_cast<std::size_t>(count));
  return 0;
}

}  // namespace

void check_health(wire::Address listen) {
  if (listen.host == "::" || listen.host == "0.0.0.0") listen.host = "127.0.0.1";
  const auto failure = [&](std::string_view cause) {
    return std::runtime_error(fmt::format("the server on {} is not well: {}", listen.to_string(), cause));
  };
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error =
          ::getaddrinfo(listen.host.c_str(), std::to_string(listen.port).c_str(), &wanted, &first)) {
    throw failure(::gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, ::freeaddrinfo);
  std::string answer;
  int error = EHOSTUNREACH;
  for (const addrinfo* next = first; next != nullptr && error != 0; next = next->ai_next) {
    error = ask_healthz(*next, answer);
  }
  if (error != 0) throw failure(std::generic_category().message(error));
  if (answer.starts_with("HTTP/1.1 200 ")) return;
  const std::size_t head_end = answer.find("\r\n\r\n");
  if (head_end == std::string::npos) throw failure("its answer is not HTTP");
  const std::string body = answer.substr(head_end + 4);
  throw failure(text::printable(body.substr(0, body.find('\n'))));
}

}  // namespace tenwide::app
