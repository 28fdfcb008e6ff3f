#include "server/net/connection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tenwide::net {
namespace {

constexpr char kTlsHandshakeByte = 0x16;
/// Closing a socket with unread input resets it, which can destroy a refusal on its way. So a finishing
/// connection reads on until the peer closes, within these bounds.
constexpr Millis kLingerTime = 3000;
constexpr std::size_t kMostDiscarded = std::size_t{32} << 20;
constexpr Millis kRejectionTime = 1000;
/// A read costs about the same however little it brings.
constexpr std::int64_t kLeastBytesCharged = 64;

bool would_block(const ErrorCode& error) {
  return error == asio::error::would_block || error == asio::error::interrupted;
}

}  // namespace

void ListenerContext::watch_output() {
  if (!output.full()) return;
  const std::optional<Millis> due = output_check.time();
  if (!due || (output.overflowing() && *due > loop.now())) output_check.set(loop.now());
}

void ListenerContext::trim_output() {
  constexpr Millis kCheckInterval = 100;
  if (!output.full()) return;
  output.evict_stalled(loop.now());
  output_check.set(loop.now() + kCheckInterval);
}

Connection::Connection(ListenerContext& context, Socket socket, RemoteHost remote)
    : context_(context),
      socket_(std::move(socket)),
      remote_(std::move(remote)),
      deadline_(context.loop.timers(), [this] { guarded(*this, [this] { deadline_passed(); }); }),
      stall_timer_(context.loop.timers(), [this] { drop("it has stopped reading"); }) {}

void Connection::start(std::optional<Rejection> rejection) {
  counted_ = !rejection && !context_.admission.exempts(remote_);
  if (trusted_as_proxy() != nullptr) opening_ = std::make_unique<std::string>();
  admitted_ = !rejection;
  await_opening(rejection);
  read(shared_from_this());
}

void Connection::await_opening(std::optional<Rejection> rejection) {
  protocol_ = context_.first_protocol(*this, rejection);
  set_deadline(rejection ? kRejectionTime : context_.limits.handshake_seconds * 1000);
}

void Connection::read(std::shared_ptr<Connection> self) {
  socket_.async_read_some(asio::buffer(first_bytes_),
                          [this, self = std::move(self)](const ErrorCode& error, std::size_t count) mutable {
                            if (state_ == State::Closed) return;
                            guarded(*this, [&] { arrived(error, read_rest(count)); });
                            if (wants_input()) read(std::move(self));
                          });
}

/// At most one more read, so that no peer can keep the others waiting.
std::string_view Connection::read_rest(std::size_t count) {
  if (count < first_bytes_.size()) return {first_bytes_.data(), count};
  std::ranges::copy(first_bytes_, context_.arrived.begin());
  ErrorCode ignored;  // The next read meets it again.
  count += socket_.read_some(asio::buffer(context_.arrived) + count, ignored);
  return {context_.arrived.data(), count};
}

void Connection::arrived(const ErrorCode& error, std::string_view bytes) {
  context_.traffic.bytes_in += bytes.size();
  if (error == asio::error::eof) {
    input_ended();
  } else if (error) {
    close();
  } else if (state_ == State::Finishing) {
    discarded_ += bytes.size();
    if (discarded_ > kMostDiscarded) close();
  } else {
    take(bytes);
  }
}

void Connection::take(std::string_view bytes) {
  const std::int64_t per_second = context_.limits.input_kib_per_second << 10;
  const std::int64_t charge = std::max(static_cast<std::int64_t>(bytes.size()), kLeastBytesCharged);
  if (!input_.take({per_second, 1000, 4 * per_second}, context_.loop.now(), charge)) {
    reject({RejectReason::TooFast, fmt::format("sending faster than the limit of {} KiB a second",
                                               context_.limits.input_kib_per_second)});
    // These bytes are lost to the protocol, so it cannot be given any later ones.
    return finish({});
  }
  if (opening_) return take_opening(bytes);
  pass_on(bytes);
}

void Connection::take_opening(std::string_view bytes) {
  const ProxyHeader header = read_proxy_header(opening_->append(bytes));
  if (header.state == ProxyHeader::State::Partial) return;
  const std::unique_ptr<std::string> opening = std::move(opening_);
  if (header.state == ProxyHeader::State::Malformed) return drop("its PROXY header is malformed");
  if (header.state == ProxyHeader::State::Whole) take_proxy_header(header);
  if (state_ == State::Open && opening->size() > header.size)
    pass_on(std::string_view(*opening).substr(header.size));
}

void Connection::take_proxy_header(const ProxyHeader& header) {
  remote_ = header.source ? proxied_host(*header.source) : someone_behind(remote_);
  tls_at_proxy_ = header.tls;
  if (!admitted_ || context_.admission.exempts(remote_)) return;
  const std::optional<Rejection> rejection = count_for_address(true);
  if (!rejection) return;
  // From here on it is as if it had been rejected when it was accepted: the protocol has been given nothing.
  context_.admission.release();
  admitted_ = false;
  clear_deadline();
  guarded(*this, [&] { await_opening(rejection); });
  context_.rejected(*this, *rejection);
}

void Connection::pass_on(std::string_view bytes) {
  const bool first = !std::exchange(received_any_, true);
  if (first && bytes.front() == kTlsHandshakeByte && context_.tls)
    tls_ = std::make_unique<TlsSession>(*context_.tls);
  if (!tls_) return protocol_->received(bytes);
  tls_->established() ? decrypt(bytes) : shake_hands(bytes, first);
}

void Connection::shake_hands(std::string_view bytes, bool first) {
  shaking_hands_ = true;
  const auto done = [this](HandshakeThread::HandshakeStep& step) {
    shaking_hands_ = false;
    tls_ = std::move(step.session);
    if (state_ == State::Open)
      guarded(*this, [&] { decrypted(step.state, step.plaintext, step.ciphertext); });
    if (wants_input()) read(shared_from_this());
  };
  context_.handshakes.take({std::move(tls_), std::string(bytes), first, weak_from_this(), done});
}

void Connection::decrypt(std::string_view bytes) {
  context_.plaintext.clear();
  context_.ciphertext.clear();
  const TlsSession::State tls = tls_->decrypt(bytes, context_.plaintext, context_.ciphertext);
  decrypted(tls, context_.plaintext, context_.ciphertext);
}

void Connection::decrypted(TlsSession::State tls, std::string_view plaintext, std::string_view ciphertext) {
  transmit(ciphertext);
  if (state_ == State::Open && !plaintext.empty()) protocol_->received(plaintext);
  if (tls == TlsSession::State::Closed) input_ended();
  if (tls == TlsSession::State::Failed) finish("TLS failed");
}

void Connection::input_ended() {
  input_ended_ = true;
  if (state_ == State::Open && !protocol_->owes_answer()) return finish({});
  if (state_ == State::Finishing && unsent_.empty()) close();
}

void Connection::write(std::string_view bytes) {
  if (state_ != State::Open || bytes.empty()) return;
  if (shaking_hands_) return finish({});
  if (!tls_) return transmit(bytes);
  context_.ciphertext.clear();
  if (!tls_->encrypt(bytes, context_.ciphertext)) return finish({});
  transmit(context_.ciphertext);
}

void Connection::transmit(std::string_view bytes) {
  if (bytes.empty() || state_ == State::Closed) return;
  if (unsent_.empty()) {
    bytes.remove_prefix(send_now(bytes));
    if (bytes.empty() || state_ == State::Closed) return;
    stall_timer_.set(context_.loop.now() + context_.limits.dead_peer_seconds * 1000);
    context_.output.blocked(*this, context_.loop.now());
    wait_writable();
  }
  unsent_.append(bytes);
  context_.traffic.queued_bytes += bytes.size();
  context_.watch_output();
  // Protocols refuse at the limit itself. This is for what they cannot see, such as TLS's own replies.
  if (unsent_.size() > 2 * context_.limits.queued_output_bytes()) drop("too much output is waiting for it");
}

std::size_t Connection::send_now(std::string_view bytes) {
  ErrorCode error;
  const std::size_t count = socket_.write_some(asio::buffer(bytes.data(), bytes.size()), error);
  context_.traffic.bytes_out += count;
  ++context_.traffic.writes;
  if (error && !would_block(error)) close();
  return count;
}

void Connection::wait_writable() {
  socket_.async_wait(Socket::wait_write, [this, self = shared_from_this()](const ErrorCode& error) {
    if (error) return close();
    if (state_ != State::Closed) guarded(*this, [this] { send_backlog(); });
  });
}

void Connection::send_backlog() {
  const std::size_t count = send_now(unsent_);
  if (state_ == State::Closed) return;
  unsent_.erase(0, count);
  context_.traffic.queued_bytes -= count;
  context_.output.progressed(*this, count, context_.loop.now());
  if (!unsent_.empty()) {
    if (count > 0) stall_timer_.set(context_.loop.now() + context_.limits.dead_peer_seconds * 1000);
    return wait_writable();
  }
  unsent_.shrink_to_fit();
  context_.output.remove(*this);
  stall_timer_.cancel();
  if (state_ == State::Finishing) return end_output();
  protocol_->drained();
}

std::size_t Connection::queued_bytes() const {
  return unsent_.size() + (protocol_ ? protocol_->held_back() : 0);
}

void Connection::fail(const std::exception_ptr& fault) {
  context_.log.about(remote().address, LogLevel::Error, "internal error: " + text_of(fault));
  close();
}

void Connection::reject(const Rejection& rejection) {
  if (state_ == State::Open) guarded(*this, [&] { protocol_->reject(rejection); });
}

void Connection::finish(std::string_view reason) {
  if (state_ != State::Open) return;
  state_ = State::Finishing;
  log_rejection(reason);
  set_deadline(kLingerTime);
  // Whatever the peer was doing ends now, not when it gets round to closing.
  context_.loop.post([self = shared_from_this()] { self->release_protocol(); });
  if (tls_) {
    std::string close_notify;
    tls_->close(close_notify);
    transmit(close_notify);
  }
  if (state_ == State::Finishing && unsent_.empty()) end_output();
}

void Connection::end_output() {
  ErrorCode error;
  if (!input_ended_) socket_.shutdown(Socket::shutdown_send, error);  // NOLINT(bugprone-unused-return-value)
  if (input_ended_ || error) close();
}

void Connection::close() {
  if (state_ == State::Closed) return;
  state_ = State::Closed;
  stop_counting();
  clear_deadline();
  stall_timer_.cancel();
  context_.output.remove(*this);
  context_.traffic.queued_bytes -= unsent_.size();
  std::string().swap(unsent_);
  ErrorCode error;
  socket_.close(error);  // NOLINT(bugprone-unused-return-value): it is closed either way.
  context_.loop.post([self = shared_from_this()] { self->release_protocol(); });
  context_.closed(*this);
}

void Connection::release_protocol() {
  if (const std::unique_ptr<Protocol> last = std::move(protocol_)) last->ended();
}

void Connection::established() {
  if (state_ == State::Open) clear_deadline();
}

void Connection::await_request() {
  if (state_ == State::Open) set_deadline(context_.limits.handshake_seconds * 1000);
}

void Connection::finish_soon(std::string_view reason) {
  if (state_ != State::Open) return;
  log_rejection(reason);
  set_deadline(kLingerTime);
}

void Connection::reset() {
  ErrorCode error;
  socket_.set_option(Socket::linger(true, 0), error);  // NOLINT(bugprone-unused-return-value)
  close();
}

bool Connection::allows_request() {
  return !counted_ || context_.admission.allows_request(remote(), context_.loop.now());
}

const TrustedProxies* Connection::trusted_as_proxy() const {
  const TrustedProxies& proxies = context_.admission.proxies();
  return proxies.contains(remote_.ip) ? &proxies : nullptr;
}

std::optional<Rejection> Connection::begin_visit(const RemoteHost& visitor, bool as_new) {
  stop_counting();
  visitor_ = std::make_unique<RemoteHost>(visitor);
  return count_for_address(as_new);
}

void Connection::end_visit() {
  if (!visitor_) return;
  stop_counting();
  visitor_.reset();
  // What one visitor sent must not count against the next.
  input_ = {};
}

std::optional<Rejection> Connection::count_for_address(bool as_new) {
  if (state_ == State::Closed) return std::nullopt;
  const std::optional<Rejection> rejection = context_.admission.enter(remote(), as_new, context_.loop.now());
  counted_ = !rejection;
  return rejection;
}

void Connection::stop_counting() {
  if (std::exchange(counted_, false)) context_.admission.leave(remote(), context_.loop.now());
}

std::unique_ptr<Protocol> Connection::switch_protocol(std::unique_ptr<Protocol> next) {
  return std::exchange(protocol_, std::move(next));
}

void Connection::set_deadline(Millis time) {
  const Millis now = context_.loop.now();
  deadline_.set(now + time);
  if (idle_since_ || !admitted_) return;
  idle_since_ = now;
  context_.idle.emplace(now, this);
}

void Connection::clear_deadline() {
  deadline_.cancel();
  if (idle_since_) context_.idle.erase({*idle_since_, this});
  idle_since_.reset();
}

void Connection::deadline_passed() {
  if (state_ == State::Finishing) return close();
  reject({RejectReason::TimedOut,
          fmt::format("no whole request came within {} seconds", context_.limits.handshake_seconds)});
  finish({});
}

void Connection::drop(std::string_view reason) {
  if (state_ == State::Open) log_rejection(reason);
  close();
}

void Connection::log_rejection(std::string_view reason) {
  if (reason.empty() || std::exchange(logged_, true)) return;
  ++context_.traffic.refused;
  context_.log.about(remote().address, LogLevel::Info, fmt::format("closed: {}", reason));
}

}  // namespace tenwide::net
