#pragma once

#include <algorithm>
#include <optional>

#include "common/rules/mode.hpp"

namespace tenwide::hall {

/// A match's time, in milliseconds since it began.
///
/// A pause shows the player their board's time, which may trail `elapsed`. The difference is not forgiven, or
/// every pause would stop gravity for another second. Instead `wall` runs a little fast until it has caught
/// up.
class TableClock {
 public:
  TableClock(rules::Millis now, rules::Millis elapsed) : epoch_(now - elapsed) {}

  [[nodiscard]] bool paused() const { return paused_at_.has_value(); }
  /// All the time that has passed unpaused. No board lags it by more than its trail.
  [[nodiscard]] rules::Millis elapsed(rules::Millis now) const { return paused_at_.value_or(now - epoch_); }
  /// The time that players are told, and that their stamps are held to.
  [[nodiscard]] rules::Millis wall(rules::Millis now) const {
    const rules::Millis time = elapsed(now);
    return time - std::max<rules::Millis>(0, behind_ - (time - behind_since_) / kCatchUpPeriod);
  }
  /// The host's time at which `elapsed` reaches this, if there is no pause before.
  [[nodiscard]] rules::Millis host_time(rules::Millis elapsed) const { return epoch_ + elapsed; }

  void pause(rules::Millis now, rules::Millis board_time) {
    paused_at_ = behind_since_ = elapsed(now);
    behind_ = behind_since_ - board_time;
  }
  void unpause(rules::Millis now) {
    epoch_ = now - elapsed(now);
    paused_at_.reset();
  }
  void limit_lag(rules::Millis trail) { behind_ = std::min(behind_, trail); }

 private:
  /// One millisecond is made up in each of these.
  static constexpr rules::Millis kCatchUpPeriod = 10;

  rules::Millis epoch_;
  std::optional<rules::Millis> paused_at_;
  rules::Millis behind_ = 0;
  rules::Millis behind_since_ = 0;
};

}  // namespace tenwide::hall
