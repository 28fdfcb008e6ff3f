#include "server/net/connection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/net/reception.hpp"

namespace tenwide::net {
namespace {

constexpr char kTlsHandshakeByte = 0x16;
/// Closing a socket with unread input resets it, which can destroy a refusal on its way. So a finishing
/// connection reads on until the peer closes, within these bounds.
constexpr Millis kLingerTime = 3000;
constexpr std::size_t kMostDiscarded = std::size_t{32} << 20;
constexpr Millis kRebuffTime = 1000;
/// A read costs about the same however little it brings.
constexpr std::int64_t kLeastBytesCharged = 64;

bool would_block(const ErrorCode& error) {
  return error == asio::error::would_block || error == asio::error::interrupted;
}

}  // namespace

void Commons::watch_output() {
  if (!output.full()) return;
  const std::optional<Millis> due = output_check.at();
  if (!due || (output.overflowing() && *due > loop.now())) output_check.set_in(0);
}

void Commons::trim_output() {
  constexpr Millis kCheckInterval = 100;
  if (!output.full()) return;
  output.cut_off_stalled(loop.now());
  output_check.set_in(kCheckInterval);
}

Connection::Connection(Commons& commons, Socket socket, Caller caller)
    : commons_(commons),
      socket_(std::move(socket)),
      caller_(std::move(caller)),
      deadline_(commons.loop, [this] { guarded(*this, [this] { deadline_passed(); }); }),
      stall_(commons.loop, [this] { drop("it has stopped reading"); }) {}

void Connection::start(std::optional<Rebuff> rebuff) {
  admitted_ = !rebuff;
  protocol_ = std::make_unique<Reception>(*this, commons_.services, rebuff);
  loiter_for(rebuff ? kRebuffTime : commons_.limits.handshake_seconds * 1000);
  read(shared_from_this());
}

void Connection::read(std::shared_ptr<Connection> self) {
  socket_.async_read_some(asio::buffer(first_bytes_),
                          [this, self = std::move(self)](const ErrorCode& error, std::size_t count) mutable {
                            if (state_ == State::Closed) return;
                            guarded(*this, [&] { arrived(error, with_the_rest(count)); });
                            if (state_ != State::Closed && !input_ended_) read(std::move(self));
                          });
}

/// At most one more read, so that no peer can keep the others waiting.
std::string_view Connection::with_the_rest(std::size_t count) {
  if (count < first_bytes_.size()) return {first_bytes_.data(), count};
  std::ranges::copy(first_bytes_, commons_.arrived.begin());
  ErrorCode met_again_by_the_next_read;
  count += socket_.read_some(asio::buffer(commons_.arrived) + count, met_again_by_the_next_read);
  return {commons_.arrived.data(), count};
}

void Connection::arrived(const ErrorCode& error, std::string_view bytes) {
  commons_.traffic.bytes_in += bytes.size();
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
  const std::int64_t per_second = commons_.limits.input_kib_per_second << 10;
  const std::int64_t charge = std::max(static_cast<std::int64_t>(bytes.size()), kLeastBytesCharged);
  if (!input_.take({per_second, 1000, 4 * per_second}, commons_.loop.now(), charge)) {
    refuse(pb::Refusal::TOO_FAST, fmt::format("sending faster than the limit of {} KiB a second",
                                              commons_.limits.input_kib_per_second));
    // These bytes are lost to the protocol, so it cannot be given any later ones.
    return finish({});
  }
  if (!std::exchange(heard_, true) && bytes.front() == kTlsHandshakeByte && commons_.services.tls) {
    tls_ = std::make_unique<TlsSession>(*commons_.services.tls);
  }
  if (tls_) return decrypt(bytes);
  protocol_->received(bytes);
}

void Connection::decrypt(std::string_view bytes) {
  commons_.plain.clear();
  commons_.sealed.clear();
  const TlsSession::State tls = tls_->decrypt(bytes, commons_.plain, commons_.sealed);
  transmit(commons_.sealed);
  if (state_ == State::Open && !commons_.plain.empty()) protocol_->received(commons_.plain);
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
  if (!tls_) return transmit(bytes);
  commons_.sealed.clear();
  if (!tls_->encrypt(bytes, commons_.sealed)) return finish({});
  transmit(commons_.sealed);
}

void Connection::transmit(std::string_view bytes) {
  if (bytes.empty() || state_ == State::Closed) return;
  if (unsent_.empty()) {
    bytes.remove_prefix(send_now(bytes));
    if (bytes.empty() || state_ == State::Closed) return;
    stall_.set_in(commons_.limits.dead_peer_seconds * 1000);
    commons_.output.blocked(*this, commons_.loop.now());
    wait_writable();
  }
  unsent_.append(bytes);
  commons_.traffic.queued_bytes += bytes.size();
  commons_.watch_output();
  // Protocols refuse at the limit itself. This is for what they cannot see, such as TLS's own replies.
  if (unsent_.size() > 2 * commons_.limits.queued_output_bytes()) drop("too much output is waiting for it");
}

std::size_t Connection::send_now(std::string_view bytes) {
  ErrorCode error;
  const std::size_t count = socket_.write_some(asio::buffer(bytes.data(), bytes.size()), error);
  commons_.traffic.bytes_out += count;
  ++commons_.traffic.writes;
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
  commons_.traffic.queued_bytes -= count;
  commons_.output.progressed(*this, count, commons_.loop.now());
  if (!unsent_.empty()) {
    if (count > 0) stall_.set_in(commons_.limits.dead_peer_seconds * 1000);
    return wait_writable();
  }
  unsent_.shrink_to_fit();
  commons_.output.remove(*this);
  stall_.cancel();
  if (state_ == State::Finishing) return end_output();
  protocol_->drained();
}

std::size_t Connection::queued_bytes() const {
  return unsent_.size() + (protocol_ ? protocol_->held_back() : 0);
}

void Connection::fail(const std::exception_ptr& fault) {
  commons_.log.about(caller_.address, LogLevel::Error, "internal error: " + text_of(fault));
  close();
}

void Connection::refuse(pb::Refusal::Code code, std::string_view text) {
  if (state_ == State::Open) guarded(*this, [&] { protocol_->refuse(code, text); });
}

void Connection::finish(std::string_view reason) {
  if (state_ != State::Open) return;
  state_ = State::Finishing;
  note_refusal(reason);
  loiter_for(kLingerTime);
  // Whatever the peer was doing ends now, not when it gets round to closing.
  commons_.loop.post([self = shared_from_this()] { self->release_protocol(); });
  if (tls_) {
    std::string farewell;
    tls_->close(farewell);
    transmit(farewell);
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
  stop_loitering();
  stall_.cancel();
  commons_.output.remove(*this);
  commons_.traffic.queued_bytes -= unsent_.size();
  std::string().swap(unsent_);
  ErrorCode error;
  socket_.close(error);  // NOLINT(bugprone-unused-return-value): it is closed either way.
  commons_.loop.post([self = shared_from_this()] { self->release_protocol(); });
  commons_.closed(*this);
}

void Connection::release_protocol() {
  if (const std::unique_ptr<Protocol> last = std::move(protocol_)) last->ended();
}

void Connection::established() {
  if (state_ == State::Open) stop_loitering();
}

void Connection::await_request() {
  if (state_ == State::Open) loiter_for(commons_.limits.handshake_seconds * 1000);
}

void Connection::finish_soon(std::string_view reason) {
  if (state_ != State::Open) return;
  note_refusal(reason);
  loiter_for(kLingerTime);
}

bool Connection::allows_request() {
  return commons_.gate.allows_request(caller_, commons_.loop.now());
}

std::unique_ptr<Protocol> Connection::hand_over(std::unique_ptr<Protocol> next) {
  return std::exchange(protocol_, std::move(next));
}

void Connection::loiter_for(Millis time) {
  const Millis now = commons_.loop.now();
  deadline_.set(now + time);
  if (loitering_since_ || !admitted_) return;
  loitering_since_ = now;
  commons_.loiterers.emplace(now, this);
}

void Connection::stop_loitering() {
  deadline_.cancel();
  if (loitering_since_) commons_.loiterers.erase({*loitering_since_, this});
  loitering_since_.reset();
}

void Connection::deadline_passed() {
  if (state_ == State::Finishing) return close();
  refuse(pb::Refusal::TIMED_OUT,
         fmt::format("no whole request came within {} seconds", commons_.limits.handshake_seconds));
  finish({});
}

void Connection::drop(std::string_view reason) {
  if (state_ == State::Open) note_refusal(reason);
  close();
}

void Connection::note_refusal(std::string_view reason) {
  if (reason.empty() || std::exchange(refused_, true)) return;
  ++commons_.traffic.refused;
  commons_.log.about(caller_.address, LogLevel::Info, fmt::format("closed: {}", reason));
}

}  // namespace tenwide::net
