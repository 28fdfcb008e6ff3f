#pragma once

#include <deque>

#include "common/base/millis.hpp"

namespace tenwide::client {

/// The match's time as this client plays it: the server's clock less the delay of the quickest recent
/// snapshot. It never goes back, and takes up small differences by running a tenth fast or slow.
class GameClock {
 public:
  [[nodiscard]] bool running() const { return !samples_.empty(); }
  void stop() { samples_.clear(); }
  /// A snapshot written at `wall` has arrived. The first one starts the clock.
  void observe(Millis wall, Millis now);
  /// The clock must be running.
  Millis read(Millis now);

 private:
  struct Sample {
    Millis at;
    Millis offset;
  };

  std::deque<Sample> samples_;  // Offsets fall from front to back, so the front is the best.
  Millis offset_ = 0;
  Millis read_at_ = 0;
};

}  // namespace tenwide::client
