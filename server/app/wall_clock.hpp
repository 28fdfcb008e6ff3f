#pragma once

#include <chrono>
#include <cstdint>

namespace tenwide::app {

/// Milliseconds since 1970.
inline std::int64_t wall_clock_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace tenwide::app
