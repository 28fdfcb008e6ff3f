#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "client/session/admission.hpp"
#include "client/session/model.hpp"
#include "client/session/options.hpp"
#include "client/session/pending_requests.hpp"
#include "client/session/transport.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::client {

/// How much depends on the link at the moment.
enum class Urgency {
  Low,
  Medium,  ///< A game is being played.
  High,    ///< A game is being played that will not wait for the link.
};

/// Keeps a connection to one server alive: the hello, frames, request ids, pings, and trying again after a
/// drop.
class ServerConnection {
 public:
  /// `options`, `status` and `modes` must outlive it.
  ServerConnection(const SessionOptions& options, LinkStatus& status, const ServerModes& modes,
                   std::unique_ptr<Transport> transport, Millis now);
  ServerConnection(const ServerConnection&) = delete;
  ServerConnection& operator=(const ServerConnection&) = delete;
  ~ServerConnection() { transport_->close(); }

  [[nodiscard]] bool online() const { return status_.state == LinkState::Online; }
  [[nodiscard]] Millis now() const { return now_; }
  void set_time(Millis now) { now_ = std::max(now_, now); }

  /// The next message that has arrived whole, parsed but not checked.
  std::optional<pb::ServerMessage> next();
  /// Gives up on a silent link, or connects again, as is due.
  void maintain(Urgency urgency);
  /// Call it after sending inputs, on which a ping rides if one is nearly due.
  void ping_if_due();
  /// Has a ping go by then, unless inputs that will be answered go first.
  void ask_by(Millis time) { ask_by_ = std::min(ask_by_.value_or(time), time); }
  /// Inputs are expected to go by then, so a ping waits to ride on them.
  void hold_ping_until(Millis time) { ping_held_until_ = time; }
  /// The latest round trip.
  [[nodiscard]] Millis ping_time() const { return status_.ping.value_or(0); }
  [[nodiscard]] bool server_spares_answers() const { return server_spares_answers_; }
  /// For how long the server has owed an answer, or the link has been down.
  [[nodiscard]] Millis overdue() const;
  /// The shortest round trip so far.
  [[nodiscard]] Millis best_ping() const { return best_ping_.value_or(0); }
  /// For how long, up to `most`, `next` and `maintain` have no work unless bytes arrive.
  [[nodiscard]] Millis idle_time(Millis most) const;
  Transport& transport() { return *transport_; }

  void open(LinkState state);
  /// Returns false if the welcome was only a step on the way in, and another link has been opened.
  bool on_welcome(const pb::Welcome& welcome);
  /// Ends the link, and tries again later if that may help.
  void fail(Failure failure);
  /// Ends the link for good, because the server sent `what`.
  void protocol_error(std::string_view what);

  /// Returns the request's id, or 0 for Inputs. Unless the link is online, it does nothing and returns 0.
  RequestId send(pb::ClientMessage message);
  /// Has the server say soon that it has dealt with every request so far.
  void confirm_requests();
  /// Gives an answer its request's id, and ends that request. Returns false if the message ended the link.
  bool settle(pb::ServerMessage& message);
  /// Whether it was sent over the latest link, and has not been answered.
  [[nodiscard]] bool pending(RequestId id) const { return requests_.contains(id); }

  void on_pong(std::uint64_t token);
  void on_ping_refused();

 private:
  struct SentPing {
    std::uint64_t token;
    Millis at;
  };

  void ping();
  std::string next_ping();
  void send_hello(const Opened& opened);
  void keep_connecting();
  [[nodiscard]] Millis stall_limit() const;
  /// From then on, a ping rides on any inputs that are sent.
  [[nodiscard]] Millis next_ping_at() const;
  /// When a ping stops waiting for inputs, and goes by itself.
  [[nodiscard]] Millis lone_ping_at() const { return std::max(next_ping_at(), ping_held_until_); }
  /// Between half of `most` and all of it, so that a crowd spreads out.
  Millis jittered(Millis most);
  [[nodiscard]] bool reconnecting_urgently() const;

  const SessionOptions& options_;
  LinkStatus& status_;
  const ServerModes& modes_;
  std::unique_ptr<Transport> transport_;
  Admission admission_{options_, *transport_};
  Millis now_;

  bool server_counts_keys_ = false;
  bool server_spares_answers_ = false;
  bool open_ = false;
  Millis deadline_ = 0;            // While open, for the welcome; while closed, for the next try.
  std::optional<Millis> dial_at_;  // While the transport is not up yet.
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
  std::string arrived_;
  std::string_view unread_;

  Urgency urgency_ = Urgency::Low;
  Millis online_since_ = 0;
  Millis dropped_at_ = 0;
  Millis overdue_when_dropped_ = 0;
  int failed_tries_ = 0;
  std::minstd_rand jitter_;

  PendingRequests requests_;
  std::deque<SentPing> pings_;
  std::uint64_t last_token_ = 0;
  Millis pinged_at_ = 0;
  Millis ping_held_until_ = 0;
  Millis heard_at_ = 0;
  std::optional<Millis> best_ping_;
  std::optional<Millis> unanswered_since_;
  std::optional<Millis> ask_by_;
};

}  // namespace tenwide::client
