#include "client/session/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

constexpr Millis kWelcomeLimit = 15'000;
constexpr Millis kLivelyPingInterval = 1000;
constexpr Millis kRestingPingInterval = 5000;
/// In a game that will not wait, a quiet link is pinged after this long, so that its loss is noticed soon.
constexpr Millis kLongestQuiet = 300;
constexpr Millis kStallLimit = 600;
constexpr Millis kSilenceLimit = 8000;
/// By now TCP waits over a second between retransmissions, and a new connection would be back sooner.
constexpr Millis kUrgentSilenceLimit = 1700;
/// For a server that talks but does not listen.
constexpr Millis kPongLimit = 30'000;
constexpr Millis kFirstBackoff = 200;
constexpr Millis kLongestBackoff = 4000;
constexpr Millis kHurriedBackoff = 600;
/// After this long, a game that did not wait is lost anyway.
constexpr Millis kLongestHurry = 30'000;
constexpr Millis kHurriedWelcomeLimit = 4000;
/// A link that lasted this long was sound, so the next backoff starts short again.
constexpr Millis kSoundLink = 10'000;

bool may_pass(const Failure& failure) {
  switch (failure.cause) {
    case Failure::Cause::CertificateChanged:
    case Failure::Cause::CertificateUntrusted:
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
      heard_at_ = now_;
    } else if (const auto* const opened = std::get_if<Opened>(&*event)) {
      greet(*opened);
    } else {
      fail(std::get<Failure>(std::move(*event)));
    }
  }
  return std::nullopt;
}

void Link::keep_up(Pace pace) {
  pace_ = pace;
  if (!online()) return keep_dialling();
  const Millis silence = now_ - unanswered_since_.value_or(now_);
  if (silence >= kSilenceLimit ||
      overdue() >= (pace == Pace::Urgent ? kUrgentSilenceLimit + best_ping() : kPongLimit)) {
    return fail({Failure::Cause::TimedOut, "the server has stopped answering"});
  }
  status_.stalled = overdue() >= stall_limit();
  if (now_ >= next_ping_at()) ping();
}

void Link::keep_dialling() {
  if (status_.state == LinkState::Failed) return;
  if (now_ >= deadline_) {
    if (!open_) return open(LinkState::Reconnecting);
    return fail({Failure::Cause::TimedOut,
                 in_a_hurry() ? "the server did not answer" : "the server did not answer in 15 seconds"});
  }
  if (!dial_at_ || now_ < *dial_at_ || !in_a_hurry()) return;
  transport_->dial_again();
  dial_at_ = now_ + jittered(kHurriedBackoff);
}

Millis Link::overdue() const {
  if (!online()) return overdue_when_dropped_ + now_ - dropped_at_;
  return now_ - std::min(unanswered_since_.value_or(now_), pings_.empty() ? now_ : pings_.front().at);
}

void Link::wait(Millis most, int descriptor) {
  if (!unread_.empty()) return;
  if (online()) {
    most = std::min(most, unanswered_since_ || !pings_.empty() ? kStallLimit / 4 : next_ping_at() - now_);
  } else if (status_.state != LinkState::Failed) {
    most = std::min(most, (dial_at_ && in_a_hurry() ? std::min(*dial_at_, deadline_) : deadline_) - now_);
  }
  transport_->wait(std::max<Millis>(most, 0), descriptor);
}

void Link::open(LinkState state) {
  status_.state = state;
  if (state == LinkState::Connecting) status_.failure.reset();
  open_ = true;
  deadline_ = now_ + kWelcomeLimit;
  dial_at_ = now_ + jittered(kHurriedBackoff);
  untried_secrets_.clear();
  decoder_ = wire::FrameDecoder(wire::kMaxServerFrame);
  unread_ = {};
  transport_->open(options_.name);
}

void Link::welcomed() {
  status_.state = LinkState::Online;
  status_.failure.reset();
  online_since_ = now_;
  if (!refused_secrets_.empty() && !untried_secrets_.empty()) transport_->prefer(untried_secrets_.front());
  refused_secrets_.clear();
  ping();
}

void Link::fail(Failure failure) {
  if (failure.code == pb::Refusal::NAME_TAKEN && !online() && untried_secrets_.size() > 1) {
    refused_secrets_.insert(untried_secrets_.front());
    return open(status_.state);
  }
  transport_->close();
  open_ = false;
  dial_at_.reset();
  unread_ = {};
  if (online()) {
    overdue_when_dropped_ = overdue();
    dropped_at_ = now_;
    if (now_ - online_since_ >= kSoundLink) failed_tries_ = 0;
  }
  pings_.clear();
  unanswered_since_.reset();
  const bool again = status_.state != LinkState::Connecting && may_pass(failure) &&
                     now_ - dropped_at_ < options_.reconnect_for;
  status_.state = again ? LinkState::Reconnecting : LinkState::Failed;
  if (!again) refused_secrets_.clear();
  // A server that says no is within reach, and is not helped by being asked more often.
  const bool hurried = in_a_hurry() && failure.cause != Failure::Cause::Refused;
  status_.failure = std::move(failure);
  status_.ping.reset();
  status_.stalled = false;

  deadline_ = now_ + jittered(std::min(kFirstBackoff << std::min(failed_tries_++, 10),
                                       hurried ? kHurriedBackoff : kLongestBackoff));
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
  for (; !passed(token); pings_.pop_front()) {
    status_.ping = now_ - pings_.front().at;
    best_ping_ = std::min(best_ping_.value_or(*status_.ping), *status_.ping);
  }
}

void Link::ping_refused() {
  if (!pings_.empty()) pings_.pop_front();
}

void Link::greet(const Opened& opened) {
  status_.warning = opened.warning;
  if (opened.first_certificate) status_.first_certificate = opened.first_certificate;
  dial_at_.reset();
  if (in_a_hurry()) deadline_ = std::min(deadline_, now_ + kHurriedWelcomeLimit);
  untried_secrets_ = opened.other_secrets;
  untried_secrets_.insert(untried_secrets_.begin(), opened.secret);
  std::erase_if(untried_secrets_,
                [this](const std::string& secret) { return refused_secrets_.contains(secret); });

  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(wire::kProtocolVersion);
  if (options_.name) {
    hello.set_name(options_.name->shown);
    hello.set_secret(untried_secrets_.empty() ? opened.secret : untried_secrets_.front());
  }
  hello.set_bot(options_.bot);
  hello.set_trail_ms(options_.predict ? wire::kLongestTrail : 0);
  transport_->send(std::string(wire::kMagic) + wire::frame_of(message));
}

Millis Link::next_ping_at() const {
  if (pace_ == Pace::Resting) return pinged_at_ + kRestingPingInterval;
  const Millis regular = pinged_at_ + kLivelyPingInterval;
  if (pace_ != Pace::Urgent || !pings_.empty()) return regular;
  // Only a pong shows that the way to the server works: anything else may have been sent unasked.
  if (unanswered_since_) return std::min(regular, *unanswered_since_ + kLongestQuiet);
  return options_.bot ? regular : std::min(regular, heard_at_ + kLongestQuiet);
}

Millis Link::jittered(Millis most) {
  return most / 2 + static_cast<Millis>(jitter_()) % (most / 2);
}

bool Link::in_a_hurry() const {
  return pace_ == Pace::Urgent && status_.state == LinkState::Reconnecting &&
         now_ - dropped_at_ < kLongestHurry;
}

Millis Link::stall_limit() const {
  return kStallLimit + std::min(status_.ping.value_or(0), kStallLimit);
}

}  // namespace tenwide::client
