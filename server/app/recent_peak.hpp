#pragma once

#include <algorithm>

#include "common/base/millis.hpp"

namespace tenwide::app {

/// The largest value of this minute and the one before, so that a scrape each minute misses nothing.
class RecentPeak {
 public:
  void add(Millis value, Millis now) {
    const Millis minute = now / kMinute;
    if (minute != minute_) {
      before_ = minute == minute_ + 1 ? latest_ : 0;
      latest_ = 0;
      minute_ = minute;
    }
    latest_ = std::max(latest_, value);
  }

  /// As of the last `add`.
  [[nodiscard]] Millis value() const { return std::max(before_, latest_); }

 private:
  Millis minute_ = 0;
  Millis before_ = 0;
  Millis latest_ = 0;
};

}  // namespace tenwide::app
