#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "tests/support/raw_client.hpp"

namespace tenwide::test {

inline constexpr char kTextOpcode = 1;
inline constexpr char kBinaryOpcode = 2;
inline constexpr char kCloseOpcode = 8;
inline constexpr char kPingOpcode = 9;
inline constexpr char kPongOpcode = 10;

/// `headers` are whole lines. The key is the example in RFC 6455.
inline std::string upgrade_request(const std::string& headers = "Host: localhost\r\n") {
  return "GET /ws HTTP/1.1\r\n" + headers +
         "Connection: Upgrade\r\nUpgrade: websocket\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
}

/// Masked with zeros, and under 126 bytes.
inline std::string websocket_frame(char opcode, const std::string& payload) {
  return std::string{static_cast<char>(0x80 | opcode), static_cast<char>(0x80 | payload.size()), 0, 0, 0, 0} +
         payload;
}

/// A blocking client of the game protocol over a WebSocket.
class Browser {
 public:
  explicit Browser(std::uint16_t port, const SocketOptions& options = {},
                   const std::string& headers = "Host: localhost\r\n")
      : socket(port, options) {
    socket.write(upgrade_request(headers));
    while (!head.ends_with("\r\n\r\n")) head += take(1);
    EXPECT_THAT(head, testing::HasSubstr("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
  }

  void send_bytes(const std::string& bytes) { socket.write(websocket_frame(kBinaryOpcode, bytes)); }
  void send(const pb::ClientMessage& message) { send_bytes(wire::frame_of(message)); }

  std::pair<char, std::string> read_frame() {
    const char opcode = static_cast<char>(take(1)[0] & 0x0F);
    std::size_t size = number(1);
    if (size >= 126) size = number(size == 126 ? 2 : 8);
    return {opcode, take(size)};
  }

  pb::ServerMessage await(pb::ServerMessage::KindCase kind) {
    while (true) {
      pb::ServerMessage message;
      while (const auto frame = decoder_.next(rest_)) {
        if (wire::parse(message, *frame) && message.kind_case() == kind) return message;
        if (message.refusal().fatal()) throw std::runtime_error("refused: " + message.refusal().text());
      }
      rest_ = payload_ = read_frame().second;
    }
  }

  pb::Welcome hello(std::string_view name = "") {
    send(hello_message(name));
    return await(pb::ServerMessage::kWelcome).welcome();
  }

  pb::Table play() {
    pb::ClientMessage request;
    request.mutable_play();
    send(request);
    return await(pb::ServerMessage::kTable).table();
  }

  RawSocket socket;
  std::string head;  ///< Of the server's answer to the upgrade.

 private:
  std::string take(std::size_t count) {
    while (unread_.size() < count) {
      const std::string more = socket.read_some();
      if (more.empty()) throw std::runtime_error("the server closed the WebSocket");
      unread_ += more;
    }
    std::string taken = unread_.substr(0, count);
    unread_.erase(0, count);
    return taken;
  }

  std::size_t number(std::size_t bytes) {
    std::size_t value = 0;
    for (const char byte : take(bytes)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  std::string unread_;
  std::string payload_;
  std::string_view rest_;
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
};

}  // namespace tenwide::test
