#include "tests/bench/server/client_socket.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

namespace tenwide::bench {
namespace {

SSL_CTX* client_context() {
  static const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  return context.get();
}

}  // namespace

ClientSocket::ClientSocket(std::uint16_t port, bool tls)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in server{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (!socket_ || ::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect");
  }
  const int yes = 1;
  // Closing with a reset leaves no port waiting, so that many turns do not use them all up.
  const linger reset{.l_onoff = 1, .l_linger = 0};
  ::setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  ::fcntl(socket_.get(), F_SETFL, O_NONBLOCK);
  if (!tls) return;
  tls_ = SSL_new(client_context());
  SSL_set_fd(tls_, socket_.get());
  SSL_set1_groups_list(tls_, "X25519");  // The usual first choice, whatever this machine prefers.
  SSL_set_read_ahead(tls_, 1);
  SSL_set_connect_state(tls_);
  handshake();
}

ClientSocket::~ClientSocket() {
  SSL_free(tls_);
}

void ClientSocket::write(std::string_view bytes) {
  const auto size = static_cast<int>(bytes.size());
  if (tls_ == nullptr) {
    closed_ |= ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != size;
  } else if (SSL_is_init_finished(tls_) == 0) {
    early_ += bytes;
  } else if (!bytes.empty() && SSL_write(tls_, bytes.data(), size) != size) {
    closed_ = true;
    ERR_clear_error();
  }
}

std::string_view ClientSocket::read(std::span<char> buffer) {
  if (tls_ == nullptr) {
    const ssize_t count = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
    closed_ |= count == 0 || (count < 0 && errno != EAGAIN);
    return {buffer.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
  }
  if (SSL_is_init_finished(tls_) == 0) {
    handshake();
    return {};
  }
  std::size_t filled = 0;
  do {
    std::size_t count = 0;
    if (SSL_read_ex(tls_, buffer.data() + filled, buffer.size() - filled, &count) != 1) {
      closed_ |= SSL_get_error(tls_, 0) != SSL_ERROR_WANT_READ;
      ERR_clear_error();
      break;
    }
    filled += count;
  } while (SSL_has_pending(tls_) == 1 && filled < buffer.size());
  return {buffer.data(), filled};
}

void ClientSocket::handshake() {
  const int result = SSL_do_handshake(tls_);
  if (result == 1) return write(std::exchange(early_, {}));
  closed_ |= SSL_get_error(tls_, result) != SSL_ERROR_WANT_READ;
  ERR_clear_error();
}

}  // namespace tenwide::bench
