#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "client/core/session.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::client {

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
  /// Does what is due. A `lively` link is pinged more often.
  void keep_up(bool lively);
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
  [[nodiscard]] Millis stall_limit() const;

  const SessionOptions& options_;
  LinkStatus& status_;
  std::unique_ptr<Transport> transport_;
  Millis now_;

  bool open_ = false;
  Millis deadline_ = 0;  // While open, for the welcome; while closed, for the next try.
  wire::FrameDecoder decoder_{wire::kMaxServerFrame};
  std::string arrived_;
  std::string_view unread_;

  Millis online_since_ = 0;
  Millis dropped_at_ = 0;
  int failed_tries_ = 0;
  std::minstd_rand jitter_;

  std::deque<SentPing> pings_;
  std::uint64_t last_token_ = 0;
  Millis pinged_at_ = 0;
  Millis ping_interval_ = 0;
  std::optional<Millis> unanswered_since_;
};

}  // namespace tenwide::client
