#pragma once

#include <algorithm>
#include <optional>

#include "common/rules/ruleset.hpp"

namespace tenwide::hall {

/// A match's time, in milliseconds since it began. It is below 0 in a countdown.
///
/// A pause shows the player their board's time, which may trail `elapsed`. The difference is not forgiven, or
/// every pause would stop gravity for another second. Instead `wall` runs a little fast until it has caught
/// up.
class TableClock {
 public:
  TableClock(Millis now, Millis elapsed) : epoch_(now - elapsed), behind_since_(elapsed) {}

  [[nodiscard]] bool paused() const { return paused_at_.has_value(); }
  /// All the time that has passed unpaused. No board lags it by more than its trail.
  [[nodiscard]] Millis elapsed(Millis now) const { return paused_at_.value_or(now - epoch_); }
  /// The time that players are told, and that their stamps are held to.
  [[nodiscard]] Millis wall(Millis now) const {
    const Millis time = elapsed(now);
    return time - std::max<Millis>(0, behind_ - (time - behind_since_) / kCatchUpPeriod);
  }
  /// The host's time at which `elapsed` reaches this, if there is no pause before.
  [[nodiscard]] Millis host_time(Millis elapsed) const { return epoch_ + elapsed; }

  void pause(Millis now, Millis board_time) {
    paused_at_ = behind_since_ = elapsed(now);
    behind_ = behind_since_ - board_time;
  }
  void unpause(Millis now) {
    epoch_ = now - elapsed(now);
    paused_at_.reset();
  }
  void limit_lag(Millis trail) { behind_ = std::min(behind_, trail); }

 private:
  /// One millisecond is made up in each of these.
  static constexpr Millis kCatchUpPeriod = 10;

  Millis epoch_;
  std::optional<Millis> paused_at_;
  Millis behind_ = 0;
  Millis behind_since_;
};

}  // namespace tenwide::hall
