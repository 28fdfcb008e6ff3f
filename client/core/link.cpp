#include "client/core/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

constexpr Millis kWelcomeLimit = 15'000;
constexpr Millis kLivelyPingInterval = 1000;
constexpr Millis kRestingPingInterval = 5000;
constexpr Millis kStallLimit = 600;
constexpr Millis kSilenceLimit = 8000;
/// For a server that talks but does not listen.
constexpr Millis kPongLimit = 30'000;
constexpr Millis kFirstBackoff = 200;
constexpr Millis kLongestBackoff = 4000;
/// A link that lasted this long was sound, so the next backoff starts short again.
constexpr Millis kSoundLink = 10'000;

bool may_pass(const Failure& failure) {
  switch (failure.cause) {
    case Failure::Cause::CertificateChanged:
    case Failure::Cause::BadIdentityFile:
    case Failure::Cause::BadMessage: return false;
    case Failure::Cause::Refused:
      return failure.code == pb::Refusal::SHUTTING_DOWN || failure.code == pb::Refusal::TIMED_OUT ||
             failure.code == pb::Refusal::TOO_SLOW || failure.code == pb::Refusal::SERVER_FULL ||
             failure.code == pb::Refusal::TOO_MANY_CONNECTIONS ||
             failure.code == pb::Refusal::STORAGE_UNAVAILABLE;
    default: return true;
  }
}

}  // namespace

Link::Link(const SessionOptions& options, LinkStatus& status, std::unique_ptr<Transport> transport,
           Millis now)
    : options_(options),
      status_(status),
      transport_(std::move(transport)),
      now_(now),
      jitter_(static_cast<std::uint32_t>(static_cast<std::size_t>(now) +
                                         std::hash<std::string>()(options.name ? options.name->key : ""))) {
  open(LinkState::Connecting);
}

std::optional<pb::ServerMessage> Link::next() {
  while (open_) {
    if (const auto frame = decoder_.next(unread_)) {
      pb::ServerMessage message;
      if (wire::parse(message, *frame)) return message;
      fail_for_nonsense("bytes that are not a message");
    } else if (decoder_.too_large()) {
      fail_for_nonsense("a frame over the limit of 1 MiB");
    } else if (auto event = transport_->poll(); !event) {
      break;
    } else if (auto* const arrived = std::get_if<Arrived>(&*event)) {
      unread_ = arrived_ = std::move(arrived->bytes);
      unanswered_since_.reset();
    } else if (const auto* const opened = std::get_if<Opened>(&*event)) {
      greet(*opened);
    } else {
      fail(std::get<Failure>(std::move(*event)));
    }
  }
  return std::nullopt;
}

void Link::keep_up(bool lively) {
  if (!online()) {
    if (status_.state == LinkState::Failed || now_ < deadline_) return;
    if (open_) return fail({Failure::Cause::TimedOut, "the server did not answer in 15 seconds"});
    return open(LinkState::Reconnecting);
  }
  const Millis silence = now_ - unanswered_since_.value_or(now_);
  const Millis ping_age = pings_.empty() ? 0 : now_ - pings_.front().at;
  if (silence >= kSilenceLimit || ping_age >= kPongLimit) {
    return fail({Failure::Cause::TimedOut, "the server has stopped answering"});
  }
  status_.stalled = std::max(silence, ping_age) >= stall_limit();
  ping_interval_ = lively ? kLivelyPingInterval : kRestingPingInterval;
  if (now_ >= pinged_at_ + ping_interval_) ping();
}

void Link::wait(Millis most, int descriptor) {
  if (!unread_.empty()) return;
  if (online()) {
    most = std::min(
        most, unanswered_since_ || !pings_.empty() ? kStallLimit / 4 : pinged_at_ + ping_interval_ - now_);
  } else if (status_.state != LinkState::Failed) {
    most = std::min(most, deadline_ - now_);
  }
  transport_->wait(std::max<Millis>(most, 0), descriptor);
}

void Link::open(LinkState state) {
  status_.state = state;
  if (state == LinkState::Connecting) status_.failure.reset();
  open_ = true;
  deadline_ = now_ + kWelcomeLimit;
  decoder_ = wire::FrameDecoder(wire::kMaxServerFrame);
  unread_ = {};
  transport_->open(options_.name);
}

void Link::welcomed() {
  status_.state = LinkState::Online;
  status_.failure.reset();
  online_since_ = now_;
  ping();
}

void Link::fail(Failure failure) {
  transport_->close();
  open_ = false;
  unread_ = {};
  pings_.clear();
  unanswered_since_.reset();
  if (online()) {
    dropped_at_ = now_;
    if (now_ - online_since_ >= kSoundLink) failed_tries_ = 0;
  }
  const bool again = status_.state != LinkState::Connecting && may_pass(failure) &&
                     now_ - dropped_at_ < options_.reconnect_for;
  status_.state = again ? LinkState::Reconnecting : LinkState::Failed;
  status_.failure = std::move(failure);
  status_.ping.reset();
  status_.stalled = false;

  const Millis backoff = std::min(kFirstBackoff << std::min(failed_tries_++, 10), kLongestBackoff);
  deadline_ = now_ + backoff / 2 + static_cast<Millis>(jitter_()) % (backoff / 2);
}

void Link::fail_for_nonsense(std::string_view what) {
  fail({Failure::Cause::BadMessage, fmt::format("the server broke the protocol: it sent {}", what)});
}

void Link::send(const pb::ClientMessage& message) {
  if (!online()) return;
  if ((message.has_ping() || message.has_inputs()) && !unanswered_since_) unanswered_since_ = now_;
  transport_->send(wire::frame_of(message));
}

std::uint64_t Link::ping() {
  if (!online()) return 0;
  pb::ClientMessage message;
  message.mutable_ping()->set_token(++last_token_);
  pings_.push_back({last_token_, now_});
  pinged_at_ = now_;
  send(message);
  return last_token_;
}

void Link::ponged(std::uint64_t token) {
  if (token > last_token_) return fail_for_nonsense("an answer to a ping that was never sent");
  for (; !passed(token); pings_.pop_front()) status_.ping = now_ - pings_.front().at;
}

void Link::ping_refused() {
  if (!pings_.empty()) pings_.pop_front();
}

void Link::greet(const Opened& opened) {
  status_.warning = opened.warning;
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(wire::kProtocolVersion);
  if (options_.name) {
    hello.set_name(options_.name->shown);
    hello.set_secret(opened.secret);
  }
  hello.set_bot(options_.bot);
  hello.set_trail_ms(options_.predict ? wire::kLongestTrail : 0);
  transport_->send(std::string(wire::kMagic) + wire::frame_of(message));
}

Millis Link::stall_limit() const {
  return kStallLimit + std::min(status_.ping.value_or(0), kStallLimit);
}

}  // namespace tenwide::client
