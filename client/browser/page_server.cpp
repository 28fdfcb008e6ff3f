#include "client/browser/page_server.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <utility>

#include "client/browser/host.hpp"
#include "client/browser/stored_settings.hpp"

namespace tenwide::browser {
namespace {

std::string new_secret() {
  std::array<std::uint8_t, 24> bytes{};
  host::random_bytes(bytes.data(), bytes.size());
  std::string secret;
  for (const std::uint8_t byte : bytes) secret += fmt::format("{:02x}", byte);
  return secret;
}

/// Makes the name's secret if it has none. It is written each time, to learn whether it is really kept.
client::Opened credentials_of(const std::optional<text::Name>& name) {
  if (!name) return {};
  const std::string key = "secret." + name->key;
  client::Opened opened{.secret = host::storage_read(key) ? host::take_string() : new_secret()};
  if (!host::storage_write(key, opened.secret)) opened.warning = storage_refusal();
  return opened;
}

class WebSocketTransport : public client::Transport {
 public:
  WebSocketTransport() = default;
  WebSocketTransport(const WebSocketTransport&) = delete;
  WebSocketTransport& operator=(const WebSocketTransport&) = delete;
  ~WebSocketTransport() override { drop(); }

  void open(const std::optional<text::Name>& name) override {
    drop();
    name_ = name;
    // Stored now and read again once the link is up, so that two tabs that start together agree on one.
    credentials_of(name_);
    opened_ = false;
    socket_ = host::socket_open(name_ || carries_code_);
  }

  void expect_code() override { carries_code_ = true; }

  void send(std::string bytes) override {
    if (socket_) host::socket_send(*socket_, bytes);
  }

  void close() override { drop(); }

  std::optional<client::LinkEvent> poll() override {
    using enum client::Failure::Cause;
    switch (socket_ ? host::socket_poll(*socket_) : host::SocketEvent::None) {
      case host::SocketEvent::None: break;
      case host::SocketEvent::Opened: opened_ = true; return credentials_of(name_);
      case host::SocketEvent::Bytes: return client::Arrived{host::take_string()};
      case host::SocketEvent::Closed:
        drop();
        // A browser does not tell a page why.
        return opened_ ? client::Failure{Dropped, "the connection was lost"}
                       : client::Failure{Unreachable, "the browser could not open a WebSocket to the server"};
    }
    return std::nullopt;
  }

 private:
  void drop() {
    if (const auto socket = std::exchange(socket_, std::nullopt)) host::socket_close(*socket);
  }

  std::optional<text::Name> name_;
  std::optional<int> socket_;
  bool opened_ = false;
  bool carries_code_ = false;
};

}  // namespace

ui::OrError<std::unique_ptr<client::Transport>> PageServer::make_transport(const wire::Address& /*address*/,
                                                                           bool /*require_trusted*/) {
  return std::make_unique<WebSocketTransport>();
}

}  // namespace tenwide::browser
