#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <thread>

#include "common/base/file_descriptor.hpp"

namespace tenwide::test {

/// Listens on a free loopback port, and serves one connection after another on a thread.
class LoopbackListener {
 public:
  /// The connection is closed when `serve` returns, which it must once the peer has gone. Without
  /// `serve`, the port is only held, and refuses connections.
  explicit LoopbackListener(std::function<void(int socket)> serve);
  LoopbackListener(const LoopbackListener&) = delete;
  LoopbackListener& operator=(const LoopbackListener&) = delete;
  ~LoopbackListener();

  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

 private:
  FileDescriptor listener_;
  std::uint16_t port_ = 0;
  std::thread thread_;
};

/// Empty once the peer has gone.
std::string receive_some(int socket);
void send_all(int socket, std::string_view bytes);

/// Stands between a client and a server on loopback, and breaks the link when told to.
class BreakingProxy {
 public:
  explicit BreakingProxy(std::uint16_t server_port) : server_port_(server_port) {}

  [[nodiscard]] std::string address() const { return listener_.address(); }

  /// The next bytes from the client are the link's last: they are lost, or reach the server unanswered.
  enum class Break { None, BeforeServer, AfterServer };
  std::atomic<Break> next_break = Break::None;
  std::atomic<int> links = 0;

 private:
  void relay(int client);

  std::uint16_t server_port_;
  LoopbackListener listener_{[this](int client) { relay(client); }};
};

}  // namespace tenwide::test
