#include "client/native/socket_link.hpp"

#include <fmt/format.h>

#include <boost/asio/write.hpp>
#include <chrono>
#include <functional>
#include <tuple>
#include <utility>

#include "client/native/certificate.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::client {
namespace {

namespace asio = boost::asio;

/// For one of a host's addresses, while there are others to try.
constexpr Millis kConnectLimit = 3000;
/// While the session is in a hurry. A server that has accepted a connection gets no second one meanwhile.
constexpr Millis kHurriedHandshakeLimit = 3000;
constexpr std::size_t kMostExtraSockets = 4;
constexpr Millis kCloseLimit = 1000;
constexpr Millis kFullQueuePause = 20;
constexpr std::size_t kMostQueued = std::size_t{1} << 20;

std::string changed_certificate_text(const std::string& where, const Certificate& certificate) {
  return fmt::format(
      "the certificate of {0} has changed, so someone may be posing as that server.\n"
      "As for the new one, {3}.\n"
      "If its operator confirms the new fingerprint, accept it with:\n"
      "  tenwide-cli trust --connect {2} {1}\n"
      "If a different server has that address now, meet it afresh with:\n"
      "  tenwide-cli forget --connect {2}",
      where, certificate.fingerprint, shell_word(where), trust_text(certificate.problems));
}

}  // namespace

SocketLink::SocketLink(asio::io_context& io, Destination destination, std::optional<text::Name> name,
                       LinkEventQueue& events, std::uint64_t number)
    : destination_(std::move(destination)),
      where_(destination_.address.to_string()),
      name_(std::move(name)),
      events_(events),
      number_(number),
      resolver_(io),
      socket_(io),
      timer_(io) {}

/// There is one timer: this replaces what it was set for.
template <typename Handler>
void SocketLink::after(Millis delay, Handler handler) {
  timer_.expires_after(std::chrono::milliseconds(delay));
  timer_.async_wait([self = shared_from_this(), turn = ++timer_turn_, handler](const Error&) {
    if (turn == self->timer_turn_ && !self->ended_) handler();
  });
}

void SocketLink::start(bool carries_code) {
  has_secret_ = name_ || carries_code;
  const wire::Address& address = destination_.address;
  resolver_.async_resolve(
      address.host, std::to_string(address.port), Tcp::resolver::numeric_service,
      [this, self = shared_from_this()](const Error& error, Tcp::resolver::results_type found) {
        if (ended_ || connected_at_) return;
        if (error || found.empty()) {
          return fail({Failure::Cause::HostNotFound,
                       fmt::format("cannot find the host {}", destination_.address.host)});
        }
        candidates_ = std::move(found);
        connect_to(candidates_.begin());
      });
}

void SocketLink::connect_to(const Tcp::resolver::results_type::const_iterator& candidate) {
  const auto next = std::next(candidate);
  const auto give_up = [this] {
    Error ignored;
    std::ignore = socket_.close(ignored);
  };
  give_up();
  if (next != candidates_.end()) after(kConnectLimit, give_up);
  socket_.async_connect(candidate->endpoint(), [this, self = shared_from_this(), next](const Error& error) {
    if (ended_ || connected_at_) return;
    ++timer_turn_;
    if (!error && socket_.is_open()) return start_handshake();
    // A host without IPv6 should not hide that nothing listens on its IPv4 address.
    if (connect_error_ != asio::error::connection_refused) connect_error_ = error;
    if (next == candidates_.end()) return fail_to_connect(connect_error_);
    connect_to(next);
  });
}

void SocketLink::dial_again(const Tcp::endpoint& to) {
  if (ended_ || opened_) return;
  if (connected_at_) {
    if (steady_now() - *connected_at_ >= kHurriedHandshakeLimit) fail_to_connect(asio::error::timed_out);
    return;
  }
  if (extra_sockets_.size() == kMostExtraSockets) {
    Error ignored;
    std::ignore = extra_sockets_.front()->close(ignored);
    extra_sockets_.pop_front();
  }
  const auto extra = extra_sockets_.emplace_back(std::make_shared<Tcp::socket>(socket_.get_executor()));
  extra->async_connect(to, [this, self = shared_from_this(), extra](const Error& error) {
    if (error || !extra->is_open()) return;
    ++timer_turn_;
    resolver_.cancel();
    socket_ = std::move(*extra);
    start_handshake();
  });
}

void SocketLink::close_extra_sockets() {
  Error ignored;
  for (const auto& extra : std::exchange(extra_sockets_, {})) std::ignore = extra->close(ignored);
}

void SocketLink::fail_to_connect(const Error& error) {
  if (error == asio::error::connection_refused) {
    return fail(
        {Failure::Cause::NothingListening,
         fmt::format("cannot connect to {}: connection refused (is a server running there?)", where_)});
  }
  fail({error == asio::error::timed_out ? Failure::Cause::TimedOut : Failure::Cause::Unreachable,
        fmt::format("cannot connect to {}: {}", where_, error.message())});
}

void SocketLink::start_handshake() {
  connected_at_ = steady_now();
  close_extra_sockets();
  Error ignored;
  std::ignore = socket_.set_option(Tcp::no_delay(true), ignored);
  const std::optional<wire::WebRoute>& web = destination_.address.web;
  if (web ? !web->tls : destination_.security != Security::Tls)
    return web ? open_websocket() : verify_and_open();

  asio::ssl::context context(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  // The certificate is judged in `verify_and_open`, before any secret is sent.
  tls_.emplace(socket_, context);
  const std::string& host = destination_.address.host;
  Error not_numeric;
  asio::ip::make_address(host, not_numeric);
  if (not_numeric) SSL_set_tlsext_host_name(tls_->native_handle(), host.c_str());
  tls_->async_handshake(
      asio::ssl::stream_base::client, [this, self = shared_from_this()](const Error& error) {
        if (ended_) return;
        if (!error && !fingerprint_of(tls_->native_handle()).empty())
          return destination_.address.web ? open_websocket() : verify_and_open();
        fail({Failure::Cause::TlsFailed,
              fmt::format("no TLS handshake with {}, which may be full, or not a Tenwide server: {}", where_,
                          error.message())});
      });
}

void SocketLink::open_websocket() {
  if (!tls_ && destination_.require_trusted) {
    return fail({Failure::Cause::CertificateUntrusted,
                 fmt::format("a trusted certificate is required, but {} is reached without TLS", where_)});
  }
  magic_sent_ = true;
  websocket_.emplace(WebSocketClient::Carrier{socket_.get_executor(),
                                              std::bind_front(&SocketLink::read_socket, this),
                                              std::bind_front(&SocketLink::write_socket, this)});
  websocket_->open(destination_.address, has_secret_,
                   [this, self = shared_from_this()](std::optional<Failure> failure) {
                     if (ended_) return;
                     if (failure) return fail(std::move(*failure));
                     if (may_send_secret()) verify_and_open();
                   });
}

/// If not, the link ends with the reason.
bool SocketLink::may_send_secret() {
  const WebSocketClient::NameVerdict verdict = websocket_->verdict();
  if (verdict == WebSocketClient::NameVerdict::Allowed || !has_secret_) return true;
  if (verdict == WebSocketClient::NameVerdict::None && tls_) return true;
  const std::string_view advice = tls_ ? "its proxy hides the TLS from it, which its operator must mend with "
                                         "trusted_proxies and X-Forwarded-Proto"
                                       : "use its https:// link";
  fail({Failure::Cause::Refused, fmt::format("{} takes a name from here only over TLS: {}", where_, advice),
        pb::Refusal::TLS_REQUIRED});
  return false;
}

ContactedServer SocketLink::contacted_server() {
  if (tls_) return {place_of(destination_.address), fingerprint_of(tls_->native_handle())};
  return {destination_.security == Security::Embedded ? std::string(kEmbeddedPlace)
                                                      : plain_place_of(destination_.address)};
}

void SocketLink::verify_and_open() {
  ContactedServer server = contacted_server();
  Certificate certificate{server.fingerprint};
  const auto refuse = [&](Failure::Cause cause, std::string text) {
    fail({.cause = cause,
          .text = std::move(text),
          .fingerprint = certificate.fingerprint,
          .problems = certificate.problems});
  };

  Credentials credentials;
  try {
    Identities identities(destination_.identities);
    if (tls_ && (destination_.require_trusted || !identities.expects(server))) {
      certificate.problems = certificate_problems(tls_->native_handle(), destination_.address.host);
      server.system_trusts = certificate.trusted();
    }
    if (destination_.require_trusted && !certificate.trusted()) {
      return refuse(Failure::Cause::CertificateUntrusted,
                    fmt::format("a trusted certificate is required, but {} has the certificate {}, and {}",
                                where_, certificate.fingerprint, trust_text(certificate.problems)));
    }
    credentials = identities.credentials_for(server, name_);
  } catch (const std::runtime_error& error) {
    return fail({Failure::Cause::BadIdentityFile, error.what()});
  }
  if (credentials.certificate_changed)
    return refuse(Failure::Cause::CertificateChanged, changed_certificate_text(where_, certificate));
  opened_ = true;
  Error gone;
  if (const Tcp::endpoint peer = socket_.remote_endpoint(gone); !gone) reached_ = peer;
  events_.post(number_, Opened{std::move(credentials.secret), std::move(credentials.warning),
                               std::move(credentials.other_secrets),
                               credentials.first_certificate ? std::optional(certificate) : std::nullopt,
                               std::move(credentials.stored_names), std::move(credentials.spare_secret)});
  read();
}

void SocketLink::prefer(const std::string& secret) {
  if (!opened_ || !name_) return;
  try {
    Identities(destination_.identities).prefer(contacted_server(), *name_, secret);
  } catch (const std::runtime_error&) {
    return;  // It only saves a try, and the next connection reports a damaged file.
  }
}

void SocketLink::read() {
  if (events_.full() && !closing_) return after(kFullQueuePause, [this] { read(); });
  auto arrived = [this, self = shared_from_this()](const Error& error, std::size_t size) {
    if (ended_) return;
    if (error) return fail({Failure::Cause::Dropped, fmt::format("the connection to {} was lost", where_)});
    events_.post(number_, Arrived{std::string(block_.data(), size)});
    read();
  };
  if (websocket_) return websocket_->read_some(asio::buffer(block_), std::move(arrived));
  read_socket(asio::buffer(block_), std::move(arrived));
}

void SocketLink::read_socket(asio::mutable_buffer into, WebSocketClient::Transferred done) {
  if (tls_) return tls_->async_read_some(into, std::move(done));
  socket_.async_read_some(into, std::move(done));
}

void SocketLink::send(const std::string& bytes) {
  if (!opened_ || ended_) return;
  if (queued_.size() > kMostQueued) {
    return fail({Failure::Cause::TimedOut, fmt::format("{} has stopped reading", where_)});
  }
  if (!std::exchange(magic_sent_, true)) queued_ = wire::kMagic;
  queued_ += bytes;
  if (writing_.empty()) write();
}

void SocketLink::write() {
  writing_ = std::exchange(queued_, {});
  if (writing_.empty()) {
    if (closing_ && websocket_) return websocket_->close([this, self = shared_from_this()] { end(); });
    // Closing outright with bytes unread would reset the connection, and could lose what was just sent.
    Error ignored;
    if (closing_) std::ignore = socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    return;
  }
  // A failed write is left for the reader to report, after any refusal that came before it.
  auto written = [this, self = shared_from_this()](const Error& error, std::size_t) {
    if (!error && !ended_) write();
  };
  if (websocket_) return websocket_->write_all(asio::buffer(writing_), std::move(written));
  write_socket(asio::buffer(writing_), std::move(written));
}

void SocketLink::write_socket(asio::const_buffer bytes, WebSocketClient::Transferred done) {
  if (tls_) return asio::async_write(*tls_, bytes, std::move(done));
  asio::async_write(socket_, bytes, std::move(done));
}

void SocketLink::close() {
  if (!opened_ || ended_) return end();
  closing_ = true;
  after(kCloseLimit, [this] { end(); });
  if (writing_.empty()) write();
}

void SocketLink::fail(Failure failure) {
  events_.post(number_, std::move(failure));
  end();
}

void SocketLink::end() {
  ended_ = true;
  resolver_.cancel();
  timer_.cancel();
  close_extra_sockets();
  Error ignored;
  std::ignore = socket_.close(ignored);
}

}  // namespace tenwide::client
