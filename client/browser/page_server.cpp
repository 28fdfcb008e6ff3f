#include "client/browser/page_server.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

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

std::string secret_item(const text::Name& name) {
  return "secret." + name.key;
}

std::optional<std::string> stored_secret(const text::Name& name) {
  if (!host::storage_read(secret_item(name))) return std::nullopt;
  return host::take_string();
}

/// The visitor's name, and the last that was sent with a code, which may have been claimed though no answer
/// came.
std::vector<text::Name> stored_names() {
  std::vector<text::Name> names;
  for (const std::string_view item : {"setting.name", "sent_name"}) {
    const auto name = text::parse_name(host::storage_read(item) ? host::take_string() : "");
    if (name && (names.empty() || names[0].key != name->key) && stored_secret(*name)) names.push_back(*name);
  }
  return names;
}

/// Makes the name's secret if it has none. It is written each time, to learn whether it is really kept.
client::Opened credentials_of(const std::optional<text::Name>& name) {
  if (!name) return {.stored_names = stored_names()};
  client::Opened opened{.secret = stored_secret(*name).value_or(new_secret())};
  if (!host::storage_write(secret_item(*name), opened.secret)) opened.warning = storage_refusal();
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
    had_secret_ = name && stored_secret(*name);
    if (name && carries_code_) host::storage_write(std::string_view("sent_name"), name->shown);
    // Stored now and read again once the link is up, so that two tabs that start together agree on one.
    credentials_of(name_);
    opened_ = false;
    socket_ = host::socket_open(name_ || carries_code_);
  }

  void expect_code() override { carries_code_ = true; }

  void prefer(const std::string& secret) override {
    if (name_) host::storage_write(secret_item(*name_), secret);
  }

  void send(std::string bytes) override {
    if (socket_) host::socket_send(*socket_, bytes);
  }

  void close() override { drop(); }

  std::optional<client::LinkEvent> poll() override {
    using enum client::Failure::Cause;
    switch (socket_ ? host::socket_poll(*socket_) : host::SocketEvent::None) {
      case host::SocketEvent::None: break;
      case host::SocketEvent::Opened: {
        opened_ = true;
        client::Opened opened = credentials_of(name_);
        if (had_secret_) opened.spare_secret = new_secret();
        return opened;
      }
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
  bool had_secret_ = false;
  bool carries_code_ = false;
};

}  // namespace

ui::OrError<std::unique_ptr<client::Transport>> PageServer::make_transport(const wire::Address& /*address*/,
                                                                           bool /*require_trusted*/) {
  return std::make_unique<WebSocketTransport>();
}

}  // namespace tenwide::browser
