#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "server/net/admission.hpp"
#include "server/net/asio.hpp"
#include "server/net/handshake_thread.hpp"
#include "server/net/listener.hpp"
#include "server/net/output_pool.hpp"
#include "server/net/proxy_header.hpp"
#include "server/net/sockets.hpp"

namespace tenwide::net {

class Connection;

/// What all of a listener's connections share.
struct ListenerContext {
  Loop& loop;
  Log& log;
  Traffic& traffic;
  SocketLimits limits;
  ProtocolFactory first_protocol;
  std::optional<TlsIdentity> tls;
  AdmissionControl admission{limits};
  OutputPool output{traffic, limits.all_queued_output_bytes()};
  Timer output_check{loop.timers(), [this] { trim_output(); }};
  /// Called as a connection's socket closes.
  std::function<void(Connection&)> closed;
  /// Called when a connection has started only to send a rejection. It may close the connection.
  std::function<void(Connection&, const Rejection&)> rejected;
  /// Admitted connections that have no request under way, the longest idle first.
  std::set<std::pair<Millis, Connection*>> idle;
  /// Scratch buffers, valid during one call.
  std::array<char, 16384> arrived{};
  std::string plaintext;
  std::string ciphertext;
  HandshakeThread handshakes{loop};

  /// Call it when more output waits.
  void watch_output();
  void trim_output();
};

/// One socket, with TLS if the peer opens with it. Its own buffer holds only the inputs for one piece, and
/// anything longer is read into the shared one, so an idle connection costs a few hundred bytes.
class Connection final : public Transport,
                         private OutputPool::Queue,
                         public std::enable_shared_from_this<Connection> {
 public:
  Connection(ListenerContext& context, Socket socket, RemoteHost remote);

  /// With a rejection, the connection lasts only until its first bytes show in which protocol to send that.
  void start(std::optional<Rejection> rejection);
  [[nodiscard]] bool admitted() const { return admitted_; }
  void reject(const Rejection& rejection);
  /// At once, whatever is unsent. The protocol hears of it from the loop, never from inside this call.
  void close();

  void write(std::string_view bytes) override;
  [[nodiscard]] std::size_t backlog() const override { return unsent_.size(); }
  [[nodiscard]] Millis silent_for() override { return silence_of(socket_); }
  void finish(std::string_view reason) override;
  void held_back_more() override { context_.watch_output(); }
  void fail(const std::exception_ptr& fault) override;
  void established() override;
  [[nodiscard]] const RemoteHost& remote() const override { return visitor_ ? *visitor_ : remote_; }
  [[nodiscard]] bool encrypted() const override { return tls_ != nullptr || shaking_hands_ || tls_at_proxy_; }
  void await_request() override;
  void finish_soon(std::string_view reason) override;
  void reset() override;
  bool allows_request() override;
  [[nodiscard]] const TrustedProxies* trusted_as_proxy() const override;
  std::optional<Rejection> begin_visit(const RemoteHost& visitor, bool as_new) override;
  void end_visit() override;
  [[nodiscard]] std::unique_ptr<Protocol> switch_protocol(std::unique_ptr<Protocol> next) override;

 private:
  enum class State : std::uint8_t { Open, Finishing, Closed };

  void await_opening(std::optional<Rejection> rejection);
  [[nodiscard]] bool wants_input() const {
    return state_ != State::Closed && !input_ended_ && !shaking_hands_;
  }
  void read(std::shared_ptr<Connection> self);
  std::string_view read_rest(std::size_t count);
  void arrived(const ErrorCode& error, std::string_view bytes);
  void take(std::string_view bytes);
  void take_opening(std::string_view bytes);
  void take_proxy_header(const ProxyHeader& header);
  void pass_on(std::string_view bytes);
  void shake_hands(std::string_view bytes, bool first);
  void decrypt(std::string_view bytes);
  void decrypted(TlsSession::State tls, std::string_view plaintext, std::string_view ciphertext);
  void input_ended();

  void transmit(std::string_view bytes);
  std::size_t send_now(std::string_view bytes);
  void wait_writable();
  void send_backlog();
  void end_output();
  [[nodiscard]] std::size_t queued_bytes() const override;
  void evict() override {
    drop("it is too far behind in reading, and the server has no room for more output");
  }

  std::optional<Rejection> count_for_address(bool as_new);
  void stop_counting();
  void release_protocol();
  void set_deadline(Millis time);
  void clear_deadline();
  void deadline_passed();
  void drop(std::string_view reason);
  void log_rejection(std::string_view reason);

  ListenerContext& context_;
  Socket socket_;
  std::unique_ptr<Protocol> protocol_;
  std::unique_ptr<TlsSession> tls_;
  std::string unsent_;
  TokenBucket input_;
  State state_ = State::Open;
  bool admitted_ = false;
  bool counted_ = false;  ///< For the address of `remote()`.
  bool tls_at_proxy_ = false;
  bool shaking_hands_ = false;  ///< The handshake's thread has `tls_`, and nothing is read meanwhile.
  bool received_any_ = false;
  bool logged_ = false;
  bool input_ended_ = false;
  /// Waiting with no buffer at all would cost an epoll_ctl for each input.
  std::array<char, 256> first_bytes_{};
  std::size_t discarded_ = 0;
  std::optional<Millis> idle_since_;
  RemoteHost remote_;  ///< The peer, or whoever its PROXY header named.
  std::unique_ptr<RemoteHost> visitor_;
  /// A trusted proxy's first bytes, until they show whether they are a PROXY header.
  std::unique_ptr<std::string> opening_;
  Timer deadline_;
  Timer stall_timer_;
};

}  // namespace tenwide::net
