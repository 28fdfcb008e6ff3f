#pragma once

#include <algorithm>
#include <cstdint>

#include "common/rules/mode.hpp"

namespace tenwide::hall {

inline constexpr rules::Millis kSecond = 1000;
inline constexpr rules::Millis kMinute = 60 * kSecond;
inline constexpr rules::Millis kHour = 60 * kMinute;

struct Rate {
  std::int64_t count = 0;
  rules::Millis per = kSecond;
  std::int64_t burst = 0;
};

/// A token bucket that starts full.
class Allowance {
 public:
  /// Takes nothing if there is not enough.
  bool take(const Rate& rate, rules::Millis now, std::int64_t count = 1) {
    const std::int64_t spent = spent_at(rate, now) + count * rate.per;
    if (spent > rate.burst * rate.per) return false;
    spent_ = spent;
    updated_ = now;
    return true;
  }
  void give_back(const Rate& rate) { spent_ = std::max<std::int64_t>(0, spent_ - rate.per); }
  [[nodiscard]] bool full(const Rate& rate, rules::Millis now) const { return spent_at(rate, now) == 0; }

 private:
  [[nodiscard]] std::int64_t spent_at(const Rate& rate, rules::Millis now) const {
    return spent_ == 0 ? 0 : std::max<std::int64_t>(0, spent_ - (now - updated_) * rate.count);
  }

  std::int64_t spent_ = 0;  // Tokens times `per`, so that nothing is lost to rounding.
  rules::Millis updated_ = 0;
};

}  // namespace tenwide::hall
