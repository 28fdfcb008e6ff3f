#include "tests/bench/people/loopback_link.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include "common/wire/frame.hpp"

namespace tenwide::bench {
namespace {

constexpr std::size_t kLongestShortPayload = 125;
constexpr unsigned char kBinaryFrame = 0x82;
constexpr unsigned char kMasked = 0x80;

/// With a mask of zeros, which costs the server as much as any other.
std::string websocket_frame_of(std::string_view payload) {
  const std::size_t size = payload.size();
  std::string frame{static_cast<char>(kBinaryFrame),
                    static_cast<char>(kMasked | (size > kLongestShortPayload ? 126 : size))};
  if (size > kLongestShortPayload) frame += {static_cast<char>(size >> 8U), static_cast<char>(size)};
  return frame.append(4, '\0').append(payload);
}

}  // namespace

void LoopbackLink::open(const std::optional<text::Name>& /*name*/) {
  if (told_open_) throw std::runtime_error("a session has lost its connection");
  socket_.write(websocket_
                    ? "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
                    : wire::kMagic);
}

void LoopbackLink::send(std::string bytes) {
  if (on_sent) on_sent(bytes);
  ++writes;
  socket_.write(websocket_ ? websocket_frame_of(bytes) : bytes);
}

void LoopbackLink::read() {
  static std::array<char, std::size_t{64} << 10> buffer;
  (websocket_ ? wrapped_ : arrived_) += socket_.read(buffer);
  if (socket_.closed()) throw std::runtime_error("the server has closed a connection");
  if (websocket_) unwrap();
}

void LoopbackLink::unwrap() {
  if (!upgraded_) {
    const std::size_t end = wrapped_.find("\r\n\r\n");
    if (end == std::string::npos) return;
    wrapped_.erase(0, end + 4);
    upgraded_ = true;
  }
  while (wrapped_.size() >= 2) {
    const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(wrapped_[at]); };
    const std::size_t head = byte(1) <= kLongestShortPayload ? 2 : byte(1) == 126 ? 4 : 10;
    if (wrapped_.size() < head) return;
    std::size_t size = head == 2 ? byte(1) : 0;
    for (std::size_t at = 2; at < head; ++at) size = size << 8U | byte(at);
    if (wrapped_.size() < head + size) return;
    if (byte(0) == kBinaryFrame) arrived_.append(wrapped_, head, size);
    wrapped_.erase(0, head + size);
  }
}

std::optional<client::LinkEvent> LoopbackLink::poll() {
  if ((upgraded_ || !websocket_) && !std::exchange(told_open_, true))
    return client::Opened{.secret = "a secret for benchmarks alone"};
  if (arrived_.empty()) return std::nullopt;
  if (on_arrived) on_arrived(arrived_);
  return client::Arrived{std::exchange(arrived_, {})};
}

}  // namespace tenwide::bench
