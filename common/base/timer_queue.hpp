#pragma once

#include <functional>
#include <map>
#include <optional>

#include "common/base/millis.hpp"

namespace tenwide {

class Timer;

/// Every timer that is set, the earliest first. The host needs one timer for all of them.
class TimerQueue {
 public:
  [[nodiscard]] std::optional<Millis> next() const;
  /// Fires the first timer if it is due, and says whether it did.
  bool fire_next(Millis now);

 private:
  friend class Timer;
  using Queue = std::multimap<Millis, Timer*>;
  Queue queue_;
};

/// Fires once for each time that it is set. Destroying it cancels it.
class Timer {
 public:
  Timer(TimerQueue& timers, std::function<void()> callback)
      : timers_(timers), callback_(std::move(callback)) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { cancel(); }

  /// No time cancels it.
  void set(std::optional<Millis> time);
  void set_if_idle(Millis time) {
    if (!entry_) set(time);
  }
  void cancel() { set(std::nullopt); }

 private:
  friend class TimerQueue;
  TimerQueue& timers_;
  std::function<void()> callback_;
  std::optional<TimerQueue::Queue::iterator> entry_;
};

inline std::optional<Millis> earlier(std::optional<Millis> a, std::optional<Millis> b) {
  return a && (!b || *a < *b) ? a : b;
}

}  // namespace tenwide
