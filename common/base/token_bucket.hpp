#pragma once

#include <algorithm>
#include <cstdint>

#include "common/base/millis.hpp"

namespace tenwide {

struct Rate {
  std::int64_t count = 0;
  Millis per = kSecond;
  std::int64_t burst = 0;
};

/// A token bucket that starts full.
class TokenBucket {
 public:
  /// Takes nothing if there is not enough.
  bool take(const Rate& rate, Millis now, std::int64_t count = 1) {
    const std::int64_t spent = spent_at(rate, now) + count * rate.per;
    if (spent > rate.burst * rate.per) return false;
    spent_ = spent;
    updated_ = now;
    return true;
  }
  void give_back(const Rate& rate) { spent_ = std::max<std::int64_t>(0, spent_ - rate.per); }
  [[nodiscard]] bool full(const Rate& rate, Millis now) const { return spent_at(rate, now) == 0; }

 private:
  [[nodiscard]] std::int64_t spent_at(const Rate& rate, Millis now) const {
    return spent_ == 0 ? 0 : std::max<std::int64_t>(0, spent_ - (now - updated_) * rate.count);
  }

  std::int64_t spent_ = 0;  // Tokens times `per`, so that nothing is lost to rounding.
  Millis updated_ = 0;
};

}  // namespace tenwide
