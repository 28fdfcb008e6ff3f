#include "server/web/websocket.hpp"

#include <algorithm>
#include <array>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <optional>
#include <utility>

#include "common/base/token_bucket.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"
#include "common/wire/websocket.hpp"
#include "server/web/response.hpp"
#include "server/web/transport_stream.hpp"

namespace tenwide::web {
namespace {

namespace websocket = boost::beast::websocket;

constexpr std::size_t kMostUnread = 64 << 10;
constexpr Rate kControlFrameRate{.count = 5, .burst = 50};

bool offers_subprotocol(const HttpRequest& request, const char* name) {
  const std::string offered = values_of(request, boost::beast::http::field::sec_websocket_protocol);
  return boost::beast::http::token_list(offered).exists(name);
}

/// Adds what Beast leaves out of its answer to a handshake.
void complete_handshake(websocket::response_type& response, const char* subprotocol) {
  response.set("Server", "Tenwide");
  response.set("Date", http_date());
  if (response.result_int() == kUpgradeRequired) {
    response.set("Upgrade", "websocket");
    response.set("Connection", "close, Upgrade");
  } else if (response.result() != boost::beast::http::status::switching_protocols) {
    response.set("Connection", "close");
  } else if (subprotocol != nullptr) {
    response.set("Sec-WebSocket-Protocol", subprotocol);
  }
}

/// The channel inside a WebSocket. Beast's operations keep it alive until each has ended.
class WebSocket final : public net::Channel, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(net::Loop& loop, net::Transport& transport)
      : loop_(loop), stream_(loop, transport), remote_(transport.remote()) {}

  void accept(gateway::HallBridge& bridge, const HttpRequest& request, const gateway::Caller& caller) {
    peer_ = bridge.open(*this, caller);
    const std::optional<hall::NameRefusal> refusal = bridge.names().refusal_for(caller);
    const char* const verdict = refusal ? wire::kRefusedSubprotocol : wire::kNamedSubprotocol;
    const char* const subprotocol = offers_subprotocol(request, verdict) ? verdict : nullptr;
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.read_message_max(0);  // Messages are never gathered, and frames have their own limit.
    socket_.set_option(websocket::stream_base::decorator(
        [subprotocol](websocket::response_type& response) { complete_handshake(response, subprotocol); }));
    socket_.control_callback([this](websocket::frame_type, boost::beast::string_view) {
      if (!control_frames_.take(kControlFrameRate, loop_.now())) finish_transport("too many WebSocket pings");
    });
    busy_ = true;
    socket_.async_accept(request, stream_.guarded([this, self = shared_from_this()](net::ErrorCode error) {
      if (error) return finish_transport("a bad WebSocket handshake");
      busy_ = false;
      read();
      write_next();
    }));
    if (refusal && subprotocol != nullptr) {
      bridge.count_refusal(refusal->code);
      write(wire::frame_of(wire::fatal_refusal(refusal->code, refusal->text)));
      finish(refusal->text);
    }
  }

  TransportStream& stream() { return stream_; }
  void heard() { pinged_at_.reset(); }
  void reject(const net::Rejection& rejection) { peer_->reject(rejection); }

  [[nodiscard]] std::size_t held_back() const { return peer_ ? peer_->held_back() : 0; }

  void ended() {
    stream_.ended();
    std::exchange(peer_, nullptr)->ended();
  }

  void write(std::string_view bytes) override {
    if (finishing_) return;
    waiting_ += bytes;
    write_next();
  }

  [[nodiscard]] std::size_t backlog() const override { return sending_.size() + waiting_.size(); }
  [[nodiscard]] Millis silent_for() override {
    if (stream_.transport() == nullptr) return 0;
    return std::max(stream_.transport()->silent_for(), remote_.proxied ? ping_unanswered_for() : 0);
  }

  void finish(std::string_view reason) override {
    if (std::exchange(finishing_, true) || stream_.transport() == nullptr) return;
    stream_.transport()->finish_soon(reason);
    write_next();
  }

  void held_back_more() override {
    if (stream_.transport() != nullptr) stream_.transport()->held_back_more();
  }

  void fail(const std::exception_ptr& fault) override {
    if (stream_.transport() != nullptr) stream_.transport()->fail(fault);
  }

  void established() override {
    if (!finishing_ && stream_.transport() != nullptr) stream_.transport()->established();
  }

  [[nodiscard]] const net::RemoteHost& remote() const override { return remote_; }

 private:
  /// A proxy acknowledges every packet itself, so only the visitor's pong shows that they are still there.
  Millis ping_unanswered_for() {
    if (!pinged_at_ && !finishing_ && !std::exchange(pinging_, true)) {
      pinged_at_ = loop_.now();
      socket_.async_ping(
          {}, stream_.guarded([this, self = shared_from_this()](net::ErrorCode) { pinging_ = false; }));
    }
    return pinged_at_ ? loop_.now() - *pinged_at_ : 0;
  }

  void read() {
    socket_.async_read_some(
        net::asio::buffer(arrived_),
        stream_.guarded([this, self = shared_from_this()](net::ErrorCode error, std::size_t count) {
          if (!peer_) return;
          if (error)
            return finish_transport(
                error == websocket::condition::protocol_violation ? "a bad WebSocket frame" : "");
          if (finishing_) return;
          if (socket_.got_text()) reject({net::RejectReason::Malformed, "WebSocket messages must be binary"});
          peer_->received({arrived_.data(), count});
          if (!finishing_) read();
        }));
  }

  void write_next() {
    if (busy_ || !peer_ || (waiting_.empty() && !finishing_)) return;
    busy_ = true;
    if (waiting_.empty()) {
      return socket_.async_close(
          websocket::close_code::normal,
          stream_.guarded([this, self = shared_from_this()](net::ErrorCode) { finish_transport({}); }));
    }
    sending_ = std::exchange(waiting_, {});
    socket_.async_write(net::asio::buffer(sending_),
                        stream_.guarded([this, self = shared_from_this()](net::ErrorCode error, std::size_t) {
                          if (error) return finish_transport({});
                          busy_ = false;
                          std::string().swap(sending_);
                          write_next();
                          if (peer_ && !busy_) peer_->drained();
                        }));
  }

  void finish_transport(std::string_view reason) const {
    if (stream_.transport() != nullptr) stream_.transport()->finish(reason);
  }

  net::Loop& loop_;
  TransportStream stream_;
  websocket::stream<TransportStream&, false> socket_{stream_};
  net::RemoteHost remote_;
  std::unique_ptr<net::Protocol> peer_;
  std::array<char, 512> arrived_{};
  std::string sending_;
  std::string waiting_;
  TokenBucket control_frames_;
  std::optional<Millis> pinged_at_;
  bool pinging_ = false;
  bool busy_ = false;
  bool finishing_ = false;
};

/// What the transport sees of a WebSocket.
class WebSocketProtocol final : public net::Protocol {
 public:
  explicit WebSocketProtocol(std::shared_ptr<WebSocket> socket) : socket_(std::move(socket)) {}

  void received(std::string_view bytes) override {
    socket_->heard();
    socket_->stream().received(bytes);
    if (socket_->stream().unread() <= kMostUnread) return;
    constexpr std::string_view kCause = "sending faster than the WebSocket is read";
    reject({net::RejectReason::TooFast, kCause});
    socket_->stream().transport()->finish(kCause);
  }
  void drained() override { socket_->stream().drained(); }
  void reject(const net::Rejection& rejection) override { socket_->reject(rejection); }
  /// A closing tab's last inputs may still be unread.
  bool owes_answer() override {
    socket_->stream().input_ended();
    return true;
  }
  [[nodiscard]] std::size_t held_back() const override { return socket_->held_back(); }
  void ended() override { socket_->ended(); }

 private:
  std::shared_ptr<WebSocket> socket_;
};

}  // namespace

std::unique_ptr<net::Protocol> accept_websocket(net::Loop& loop, net::Transport& transport,
                                                gateway::HallBridge& bridge, const HttpRequest& request,
                                                const gateway::Caller& caller, std::string_view early) {
  auto socket = std::make_shared<WebSocket>(loop, transport);
  socket->accept(bridge, request, caller);
  socket->stream().received(early);
  return std::make_unique<WebSocketProtocol>(std::move(socket));
}

}  // namespace tenwide::web
