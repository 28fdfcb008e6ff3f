#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/base/file_descriptor.hpp"

struct ssl_st;

namespace tenwide::bench {

/// One client connection to a port on loopback. It blocks only to connect.
class ClientSocket {
 public:
  ClientSocket(std::uint16_t port, bool tls);
  ClientSocket(const ClientSocket&) = delete;
  ClientSocket& operator=(const ClientSocket&) = delete;
  ~ClientSocket();

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  [[nodiscard]] bool closed() const { return closed_; }

  /// Waits for the TLS handshake, if need be. A socket that cannot take the bytes counts as closed.
  void write(std::string_view bytes);
  /// Call it when the socket is readable. The buffer must hold a whole TLS record.
  std::string_view read(std::span<char> buffer);

 private:
  void handshake();

  FileDescriptor socket_;
  ssl_st* tls_ = nullptr;
  std::string early_;
  bool closed_ = false;
};

}  // namespace tenwide::bench
