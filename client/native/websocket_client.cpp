#include "client/native/websocket_client.hpp"

#include <fmt/format.h>

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <string>
#include <utility>

#include "common/text/unicode.hpp"
#include "common/wire/websocket.hpp"

namespace tenwide::client {
namespace {

namespace websocket = boost::beast::websocket;
using HttpField = boost::beast::http::field;

/// A carrier as the stream that Beast expects, so that Beast is compiled once for TLS and plain alike.
class CarrierStream {
 public:
  using executor_type = boost::asio::any_io_executor;

  explicit CarrierStream(WebSocketClient::Carrier carrier) : carrier_(std::move(carrier)) {}

  [[nodiscard]] executor_type get_executor() const { return carrier_.executor; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    carrier_.read_some(boost::beast::buffers_front(buffers), copyable(std::forward<Handler>(handler)));
  }

  /// In one piece, so that a frame's head does not leave in a packet of its own.
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    writing_ = boost::beast::buffers_to_string(buffers);
    carrier_.write_all(boost::asio::buffer(writing_), copyable(std::forward<Handler>(handler)));
  }

  /// Beast finds these two by argument. The carrier's owner closes it.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, CarrierStream& stream, Handler&& handler) {
    boost::asio::post(stream.get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler),
                                                                              boost::system::error_code()));
  }
  friend void beast_close_socket(CarrierStream& /*stream*/) {}

 private:
  template <typename Handler>
  static WebSocketClient::Transferred copyable(Handler handler) {
    return
        [shared = std::make_shared<Handler>(std::move(handler))](auto... results) { (*shared)(results...); };
  }

  WebSocketClient::Carrier carrier_;
  std::string writing_;
};

/// A Tenwide server gives its reason as a line of plain text.
std::string reason_in(const websocket::response_type& answer) {
  constexpr std::size_t kLongestReason = 300;
  const bool plain = answer[HttpField::content_type].starts_with("text/plain");
  const std::string line = plain ? answer.body().substr(0, answer.body().find('\n')) : "";
  return text::printable(line.empty() ? std::string(answer.reason()) : line, kLongestReason);
}

Failure failure_of_upgrade(const std::string& where, const boost::system::error_code& error,
                           const websocket::response_type& answer) {
  using enum Failure::Cause;
  if (error != websocket::error::upgrade_declined)
    return {Unreachable, fmt::format("no WebSocket could be opened to {}: {}", where, error.message())};
  const std::string said = fmt::format("{} answered {}: {}", where, answer.result_int(), reason_in(answer));
  if (answer.count(HttpField::location) > 0) {
    std::string moved = text::printable(std::string(answer[HttpField::location]), 300);
    if (moved.ends_with("/ws")) moved.resize(moved.size() - 2);
    return {NothingListening, fmt::format("{} leads on to {}; give that link instead", where, moved)};
  }
  switch (answer.result_int()) {
    case 401:
    case 403: return {Refused, said};
    case 426: return {Unreachable, said + "; its proxy must pass on the Upgrade and Connection headers"};
    case 429: return {Refused, said, pb::Refusal::TOO_MANY_CONNECTIONS};
    case 502:
    case 503:
    case 504: return {NothingListening, said + " (is the server behind that proxy running?)"};
    default: return {NothingListening, said + " (is that the link to a Tenwide server?)"};
  }
}

}  // namespace

struct WebSocketClient::Impl {
  explicit Impl(Carrier carrier) : socket(std::move(carrier)) {}

  websocket::stream<CarrierStream, false> socket;
  websocket::response_type answer;
};

WebSocketClient::WebSocketClient(Carrier carrier) : impl_(std::make_unique<Impl>(std::move(carrier))) {}

WebSocketClient::~WebSocketClient() = default;

void WebSocketClient::open(const wire::Address& address, bool named,
                           std::function<void(std::optional<Failure>)> done) {
  impl_->socket.binary(true);
  impl_->socket.read_message_max(0);  // Messages are never gathered, and frames have their own limit.
  impl_->socket.set_option(websocket::stream_base::decorator([named](websocket::request_type& request) {
    request.set(HttpField::user_agent, "Tenwide");
    if (!named) return;
    request.set(HttpField::sec_websocket_protocol,
                fmt::format("{}, {}", wire::kNamedSubprotocol, wire::kRefusedSubprotocol));
  }));
  impl_->socket.async_handshake(
      impl_->answer, address.web_host(), address.web->path + "ws",
      [this, where = address.to_string(), done = std::move(done)](const boost::system::error_code& error) {
        done(error ? std::optional(failure_of_upgrade(where, error, impl_->answer)) : std::nullopt);
      });
}

WebSocketClient::NameVerdict WebSocketClient::verdict() const {
  const auto chosen = impl_->answer[HttpField::sec_websocket_protocol];
  if (chosen == wire::kNamedSubprotocol) return NameVerdict::Allowed;
  return chosen == wire::kRefusedSubprotocol ? NameVerdict::Refused : NameVerdict::None;
}

void WebSocketClient::read_some(boost::asio::mutable_buffer into, Transferred done) {
  impl_->socket.async_read_some(into, std::move(done));
}

void WebSocketClient::write_all(boost::asio::const_buffer bytes, Transferred done) {
  impl_->socket.async_write(bytes, std::move(done));
}

void WebSocketClient::close(std::function<void()> done) {
  impl_->socket.async_close(websocket::close_code::normal,
                            [done = std::move(done)](const boost::system::error_code&) { done(); });
}

}  // namespace tenwide::client
