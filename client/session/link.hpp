#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "client/session/session.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::client {

/// How much depends on the link at the moment.
enum class Pace {
  Resting,
  Lively,  ///< A game is being played.
  Urgent,  ///< A game is being played that will not wait for the link.
};

/// Keeps a connection to one server alive: the hello, frames, pings, and trying again after a drop.
class Link {
 public:
  /// `options` and `status` must outlive it.
  Link(const SessionOptions& options, LinkStatus& status, std::unique_ptr<Transport> transport, Millis now);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() { transport_->close(); }

  [[nodiscard]] bool online() const { return status_.state == LinkState::Online; }
  [[nodiscard]] Millis now() const { return now_; }
  void set_time(Millis now) { now_ = std::max(now_, now); }

  /// The next message that has arrived whole, parsed but not checked.
  std::optional<pb::ServerMessage> next();
  /// Does what is due.
  void keep_up(Pace pace);
  /// For how long the server has owed an answer, or the link has been down.
  [[nodiscard]] Millis overdue() const;
  /// The shortest round trip so far.
  [[nodiscard]] Millis best_ping() const { return best_ping_.value_or(0); }
  void wait(Millis most, int descriptor);

  void open(LinkState state);
  void welcomed();
  /// Ends the link, and tries again later if that may help.
  void fail(Failure failure);
  void fail_for_nonsense(std::string_view what);

  /// Does nothing unless the link is online.
  void send(const pb::ClientMessage& message);
  /// Returns a token that `passed` once the server has dealt with everything sent before.
  std::uint64_t ping();
  void ponged(std::uint64_t token);
  void ping_refused();
  [[nodiscard]] bool passed(std::uint64_t token) const {
    return pings_.empty() || pings_.front().token > token;
  }

 private:
  struct SentPing {
    std::uint64_t token;
    Millis at;
  };

  void greet(const Opened& opened);
  void keep_dialling();
  [[nodiscard]] Millis stall_limit() const;
  [[nodiscard]] Millis next_ping_at() const;
  /// Between half of `most` and all of it, so that a crowd spreads out.
  Millis jittered(Millis most);
  [[nodiscard]] bool in_a_hurry() const;

  const SessionOptions& options_;
  LinkStatus& status_;
  std::unique_ptr<Transport> transport_;
  Millis now_;

  bool open_ = false;
  Millis deadline_ = 0;            // While open, for the welcome; while closed, for the next try.
  std::optional<Millis> dial_at_;  // While the transport is not up yet.
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
  std::string arrived_;
  std::string_view unread_;

  std::vector<std::string> untried_secrets_;  // The first is the one that was sent.
  std::set<std::string> refused_secrets_;

  Pace pace_ = Pace::Resting;
  Millis online_since_ = 0;
  Millis dropped_at_ = 0;
  Millis overdue_when_dropped_ = 0;
  int failed_tries_ = 0;
  std::minstd_rand jitter_;

  std::deque<SentPing> pings_;
  std::uint64_t last_token_ = 0;
  Millis pinged_at_ = 0;
  Millis heard_at_ = 0;
  std::optional<Millis> best_ping_;
  std::optional<Millis> unanswered_since_;
};

}  // namespace tenwide::client
