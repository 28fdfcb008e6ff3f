#include "tests/support/raw_socket.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>

#include "common/text/format.hpp"
#include "tests/support/process.hpp"

namespace tenwide::test {
namespace {

void must(bool done, const char* what) {
  if (!done) throw std::system_error(errno, std::generic_category(), what);
}

template <typename Address>
const sockaddr* generic(const Address& address) {
  return reinterpret_cast<const sockaddr*>(&address);
}

void connect_on_loopback(int socket, std::uint16_t port, const SocketOptions& options) {
  if (options.host == "::1") {
    const sockaddr_in6 server{
        .sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = in6addr_loopback};
    return must(::connect(socket, generic(server), sizeof server) == 0, "connect");
  }
  if (!options.from.empty()) {
    const sockaddr_in own{.sin_family = AF_INET, .sin_addr = {::inet_addr(options.from.c_str())}};
    must(::bind(socket, generic(own), sizeof own) == 0, "bind");
  }
  const sockaddr_in server{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  must(::connect(socket, generic(server), sizeof server) == 0, "connect");
}

}  // namespace

RawSocket::RawSocket(std::uint16_t port, const SocketOptions& options) {
  const int socket = ::socket(options.host == "::1" ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  must(socket >= 0, "socket");
  descriptor_ = std::shared_ptr<const int>(new int(socket), [](const int* number) {
    ::close(*number);
    delete number;
  });
  const timeval patience{.tv_sec = kPatience.count()};
  const int yes = 1;
  ::setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  ::setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  if (options.receive_buffer > 0) {
    ::setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &options.receive_buffer, sizeof options.receive_buffer);
  }
  connect_on_loopback(socket, port, options);
  write(options.preamble);
  if (!options.tls) return;
  std::signal(SIGPIPE, SIG_IGN);  // OpenSSL writes without MSG_NOSIGNAL.
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  const char* const pem = options.certificate.c_str();
  if (*pem != '\0' && (SSL_CTX_use_certificate_file(context.get(), pem, SSL_FILETYPE_PEM) != 1 ||
                       SSL_CTX_use_PrivateKey_file(context.get(), pem, SSL_FILETYPE_PEM) != 1)) {
    throw std::runtime_error("cannot read the certificate");
  }
  tls_.reset(SSL_new(context.get()), SSL_free);
  SSL_set_fd(tls_.get(), socket);
  ERR_clear_error();
  if (SSL_connect(tls_.get()) != 1) throw std::runtime_error("the TLS handshake failed");
}

bool RawSocket::write(std::string_view bytes) {
  while (!bytes.empty()) {
    errno = 0;
    const ssize_t count = tls_ ? SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()))
                               : ::send(*descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    must(count > 0 || errno != EAGAIN, "waiting to write");
    if (count <= 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::string RawSocket::read_some() {
  std::array<char, 16384> block;
  errno = 0;
  const ssize_t count = tls_ ? SSL_read(tls_.get(), block.data(), block.size())
                             : ::recv(*descriptor_, block.data(), block.size(), 0);
  must(count > 0 || errno != EAGAIN, "waiting to read");
  return {block.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

std::string RawSocket::read_to_end() {
  std::string all;
  for (std::string more = read_some(); !more.empty(); more = read_some()) all += more;
  return all;
}

void RawSocket::close_output() {
  ::shutdown(*descriptor_, SHUT_WR);
}

std::string RawSocket::fingerprint() const {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  X509_digest(SSL_get0_peer_certificate(tls_.get()), EVP_sha256(), digest.data(), &size);
  return text::to_hex({reinterpret_cast<const char*>(digest.data()), size});
}

HttpAnswer take_http_answer(std::string_view& bytes) {
  HttpAnswer answer;
  if (!bytes.starts_with("HTTP/1.1 ") || bytes.find("\r\n\r\n") == std::string_view::npos) return answer;
  const auto take_line = [&] {
    std::string line(bytes.substr(0, bytes.find("\r\n")));
    bytes.remove_prefix(line.size() + 2);
    return line;
  };
  answer.status = std::stoi(take_line().substr(9));
  for (std::string line = take_line(); !line.empty(); line = take_line()) {
    answer.headers[line.substr(0, line.find(':'))] = line.substr(line.find(':') + 2);
  }
  const auto length = answer.headers.find("Content-Length");
  answer.body = bytes.substr(0, length == answer.headers.end() ? 0 : std::stoul(length->second));
  bytes.remove_prefix(answer.body.size());
  return answer;
}

HttpAnswer http_get(std::uint16_t port, std::string_view target, const SocketOptions& options,
                    std::string_view headers) {
  RawSocket socket(port, options);
  socket.write("GET " + std::string(target) + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" +
               std::string(headers) + "\r\n");
  const std::string all = socket.read_to_end();
  std::string_view bytes = all;
  return take_http_answer(bytes);
}

double metric(std::uint16_t port, std::string_view name) {
  const std::string page = http_get(port, "/metrics").body;
  const std::string start = "\n" + std::string(name) + " ";
  const std::size_t at = page.find(start);
  if (at == std::string::npos) throw std::runtime_error("no metric " + std::string(name) + " in: " + page);
  return std::stod(page.substr(at + start.size()));
}

}  // namespace tenwide::test
