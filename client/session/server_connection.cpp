#include "client/session/server_connection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

constexpr Millis kWelcomeLimit = 15'000;
constexpr Millis kPlayingPingInterval = 1000;
constexpr Millis kIdlePingInterval = 5000;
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
constexpr Millis kUrgentBackoff = 600;
/// After this long, a game that did not wait is lost anyway.
constexpr Millis kLongestUrgency = 30'000;
constexpr Millis kUrgentWelcomeLimit = 4000;
/// A link that lasted this long was stable, so the next backoff starts short again.
constexpr Millis kStableLink = 10'000;

bool is_temporary(const Failure& failure) {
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

void leave_out_keys(pb::ClientMessage& message) {
  if (message.has_play()) message.mutable_play()->clear_countdown();
  if (!message.has_inputs()) return;
  for (pb::Input& input : *message.mutable_inputs()->mutable_inputs()) input.clear_keying();
}

}  // namespace

ServerConnection::ServerConnection(const SessionOptions& options, LinkStatus& status,
                                   const ServerModes& modes, std::unique_ptr<Transport> transport, Millis now)
    : options_(options),
      status_(status),
      modes_(modes),
      transport_(std::move(transport)),
      now_(now),
      jitter_(static_cast<std::uint32_t>(static_cast<std::size_t>(now) +
                                         std::hash<std::string>()(options.name ? options.name->key : ""))) {
  if (options_.code) transport_->expect_code();
  open(LinkState::Connecting);
}

std::optional<pb::ServerMessage> ServerConnection::next() {
  while (open_) {
    if (const auto frame = decoder_.next(unread_)) {
      pb::ServerMessage message;
      if (wire::parse(message, *frame)) return message;
      protocol_error("bytes that are not a message");
    } else if (decoder_.too_large()) {
      protocol_error("a frame over the limit of 1 MiB");
    } else if (auto event = transport_->poll(); !event) {
      break;
    } else if (auto* const arrived = std::get_if<Arrived>(&*event)) {
      unread_ = arrived_ = std::move(arrived->bytes);
      unanswered_since_.reset();
      heard_at_ = now_;
    } else if (const auto* const opened = std::get_if<Opened>(&*event)) {
      send_hello(*opened);
    } else if (auto* const failure = std::get_if<Failure>(&*event)) {
      fail(std::move(*failure));
    }
  }
  return std::nullopt;
}

void ServerConnection::maintain(Urgency urgency) {
  urgency_ = urgency;
  if (!online()) return keep_connecting();
  const Millis silence = now_ - unanswered_since_.value_or(now_);
  if (silence >= kSilenceLimit ||
      overdue() >= (urgency == Urgency::High ? kUrgentSilenceLimit + best_ping() : kPongLimit)) {
    return fail({Failure::Cause::TimedOut, "the server has stopped answering"});
  }
  status_.stalled = overdue() >= stall_limit();
}

void ServerConnection::ping_if_due() {
  if (now_ >= lone_ping_at()) ping();
}

void ServerConnection::keep_connecting() {
  if (status_.state == LinkState::Failed) return;
  if (now_ >= deadline_) {
    if (!open_) return open(LinkState::Reconnecting);
    return fail({Failure::Cause::TimedOut, reconnecting_urgently()
                                               ? "the server did not answer"
                                               : "the server did not answer in 15 seconds"});
  }
  if (!dial_at_ || now_ < *dial_at_ || !reconnecting_urgently()) return;
  transport_->dial_again();
  dial_at_ = now_ + jittered(kUrgentBackoff);
}

Millis ServerConnection::overdue() const {
  if (!online()) return overdue_when_dropped_ + now_ - dropped_at_;
  return now_ - std::min(unanswered_since_.value_or(now_), pings_.empty() ? now_ : pings_.front().at);
}

Millis ServerConnection::idle_time(Millis most) const {
  if (!unread_.empty()) return 0;
  if (online()) {
    most = std::min(most, unanswered_since_ || !pings_.empty() ? kStallLimit / 4 : lone_ping_at() - now_);
  } else if (status_.state != LinkState::Failed) {
    most = std::min(
        most, (dial_at_ && reconnecting_urgently() ? std::min(*dial_at_, deadline_) : deadline_) - now_);
  }
  return std::max<Millis>(most, 0);
}

void ServerConnection::open(LinkState state) {
  status_.state = state;
  if (state == LinkState::Connecting) status_.failure.reset();
  open_ = true;
  deadline_ = now_ + kWelcomeLimit;
  dial_at_ = now_ + jittered(kUrgentBackoff);
  decoder_ = wire::FrameDecoder(wire::kMaxServerFrame);
  unread_ = {};
  transport_->open(admission_.name());
}

bool ServerConnection::on_welcome(const pb::Welcome& welcome) {
  if (admission_.tries_again_after(welcome)) {
    open(status_.state);
    return false;
  }
  requests_.restart(std::ranges::count(welcome.features(), pb::FEATURE_REQUEST_IDS) > 0);
  server_counts_keys_ = std::ranges::count(welcome.features(), pb::FEATURE_KEYS) > 0;
  server_spares_answers_ = std::ranges::count(welcome.features(), pb::FEATURE_ONLY_NEWS) > 0;
  status_.state = LinkState::Online;
  status_.server_stopped = status_.moving = false;
  status_.failure.reset();
  online_since_ = now_;
  ping();
  return true;
}

void ServerConnection::fail(Failure failure) {
  if (!online() && admission_.tries_again_after(failure)) return open(status_.state);
  const bool may_borrow =
      online() && failure.code == pb::Refusal::INVITATION_REQUIRED && admission_.can_borrow();
  transport_->close();
  open_ = false;
  dial_at_.reset();
  unread_ = {};
  if (online()) {
    overdue_when_dropped_ = overdue();
    dropped_at_ = now_;
    if (now_ - online_since_ >= kStableLink) failed_tries_ = 0;
  }
  pings_.clear();
  unanswered_since_.reset();
  const bool again = status_.state != LinkState::Connecting && (may_borrow || is_temporary(failure)) &&
                     now_ - dropped_at_ < options_.reconnect_for;
  status_.state = again ? LinkState::Reconnecting : LinkState::Failed;
  admission_.end(!again);
  const bool refused = failure.cause == Failure::Cause::Refused;
  // A server that says no is within reach, and is not helped by being asked more often.
  const bool urgent = reconnecting_urgently() && !refused;
  const bool stopping = refused && failure.code == pb::Refusal::SHUTTING_DOWN;
  status_.server_stopped |= stopping;
  // The next node may ask for patience, but if none answers then the whole service has stopped.
  status_.moving = stopping ? failure.moving : status_.moving && refused;
  status_.failure = std::move(failure);
  status_.ping.reset();
  status_.stalled = false;

  deadline_ = now_ + jittered(std::min(kFirstBackoff << std::min(failed_tries_++, 10),
                                       urgent ? kUrgentBackoff : kLongestBackoff));
}

void ServerConnection::protocol_error(std::string_view what) {
  fail({Failure::Cause::BadMessage, fmt::format("the server broke the protocol: it sent {}", what)});
}

RequestId ServerConnection::send(pb::ClientMessage message) {
  if (!online()) return 0;
  if (!server_counts_keys_) leave_out_keys(message);
  modes_.write_for_server(message);
  if (!message.has_inputs()) {
    const RequestId id = requests_.add(message);
    transport_->send(wire::frame_of(message));
    return id;
  }
  ping_held_until_ = 0;
  const bool answered = !message.inputs().only_news();
  if (answered) {
    unanswered_since_ = unanswered_since_.value_or(now_);
    ask_by_.reset();
  }
  // One write and one answer for both cost the server half of what two would.
  const bool ping_rides =
      server_spares_answers_ && (now_ >= next_ping_at() || (answered && now_ >= pinged_at_ + kLongestQuiet));
  transport_->send(wire::frame_of(message) + (ping_rides ? next_ping() : ""));
  return 0;
}

void ServerConnection::confirm_requests() {
  if (!requests_.server_sends_done()) ping();
}

bool ServerConnection::settle(pb::ServerMessage& message) {
  if (requests_.settle(message)) return true;
  protocol_error("an answer to a request that was never sent");
  return false;
}

void ServerConnection::ping() {
  if (online()) transport_->send(next_ping());
}

/// Returns its frame, which the caller must send.
std::string ServerConnection::next_ping() {
  pb::ClientMessage message;
  message.mutable_ping()->set_token(++last_token_);
  pings_.push_back({last_token_, now_});
  pinged_at_ = now_;
  unanswered_since_ = unanswered_since_.value_or(now_);
  ask_by_.reset();
  requests_.add(message);
  return wire::frame_of(message);
}

void ServerConnection::on_pong(std::uint64_t token) {
  if (token > last_token_) return protocol_error("an answer to a ping that was never sent");
  for (; !pings_.empty() && pings_.front().token <= token; pings_.pop_front()) {
    status_.ping = now_ - pings_.front().at;
    best_ping_ = std::min(best_ping_.value_or(*status_.ping), *status_.ping);
  }
}

void ServerConnection::on_ping_refused() {
  if (!pings_.empty()) pings_.pop_front();
}

void ServerConnection::send_hello(const Opened& opened) {
  status_.warning = opened.warning;
  if (opened.first_certificate) status_.first_certificate = opened.first_certificate;
  dial_at_.reset();
  if (reconnecting_urgently()) deadline_ = std::min(deadline_, now_ + kUrgentWelcomeLimit);

  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(wire::kProtocolVersion);
  admission_.introduce(hello, opened);
  hello.add_features(pb::FEATURE_REQUEST_IDS);
  hello.add_features(pb::FEATURE_RULESETS);
  hello.add_features(pb::FEATURE_CODES);
  hello.add_features(pb::FEATURE_SEASONS);
  hello.add_features(pb::FEATURE_ROOM_RULES);
  hello.add_features(pb::FEATURE_PROFILES);
  hello.add_features(pb::FEATURE_MODERATION);
  hello.add_features(pb::FEATURE_BOARD_CHANGES);
  for (const text::Name& name : options_.other_names) hello.add_other_names(name.shown);
  hello.set_bot(options_.bot);
  hello.set_trail_ms(options_.predict ? wire::kLongestTrail : 0);
  transport_->send(wire::frame_of(message));
}

Millis ServerConnection::next_ping_at() const {
  if (urgency_ == Urgency::Low) return pinged_at_ + kIdlePingInterval;
  const Millis regular = std::min(pinged_at_ + kPlayingPingInterval, ask_by_.value_or(INT64_MAX));
  if (urgency_ != Urgency::High || !pings_.empty()) return regular;
  // Only a pong shows that the way to the server works: anything else may have been sent unasked.
  if (unanswered_since_) return std::min(regular, *unanswered_since_ + kLongestQuiet);
  return options_.bot ? regular : std::min(regular, heard_at_ + kLongestQuiet);
}

Millis ServerConnection::jittered(Millis most) {
  return most / 2 + static_cast<Millis>(jitter_()) % (most / 2);
}

bool ServerConnection::reconnecting_urgently() const {
  return urgency_ == Urgency::High && status_.state == LinkState::Reconnecting &&
         now_ - dropped_at_ < kLongestUrgency;
}

Millis ServerConnection::stall_limit() const {
  return kStallLimit + std::min(status_.ping.value_or(0), kStallLimit);
}

}  // namespace tenwide::client
