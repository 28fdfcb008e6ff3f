#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client/session/transport.hpp"
#include "tests/bench/server/client_socket.hpp"

namespace tenwide::bench {

/// A session's one connection, over TLS or a secure WebSocket. The game's own links have a thread each, which
/// thousands of players could not.
class LoopbackLink final : public client::Transport {
 public:
  LoopbackLink(std::uint16_t port, bool websocket) : socket_(port, true), websocket_(websocket) {}

  [[nodiscard]] int descriptor() const { return socket_.descriptor(); }
  /// Call it when the socket is readable.
  void read();

  void open(const std::optional<text::Name>& name) override;
  void send(std::string bytes) override;
  void close() override {}
  std::optional<client::LinkEvent> poll() override;

  /// Both get the game's frames, if they are set.
  std::function<void(std::string_view)> on_sent;
  std::function<void(std::string_view)> on_arrived;
  std::int64_t writes = 0;

 private:
  void unwrap();

  ClientSocket socket_;
  bool websocket_;
  bool upgraded_ = false;
  bool told_open_ = false;
  std::string wrapped_;
  std::string arrived_;
};

}  // namespace tenwide::bench
