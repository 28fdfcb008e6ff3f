#pragma once

#include <cstdint>

namespace tenwide {

/// Whole milliseconds.
using Millis = std::int64_t;

inline constexpr Millis kSecond = 1000;
inline constexpr Millis kMinute = 60 * kSecond;
inline constexpr Millis kHour = 60 * kMinute;

}  // namespace tenwide
