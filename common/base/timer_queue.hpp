#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "common/base/millis.hpp"

namespace tenwide {

class Timer;

/// Every timer that is set, the earliest first. Its owner needs only one system timer for all of them.
class TimerQueue {
 public:
  TimerQueue() = default;
  /// For an owner that cannot ask `next` after every change: `on_new_first` is called whenever a timer is set
  /// ahead of all the others.
  explicit TimerQueue(std::function<void()> on_new_first) : on_new_first_(std::move(on_new_first)) {}

  [[nodiscard]] std::optional<Millis> next() const;
  /// Fires the first timer if it is due, and says whether it did.
  bool fire_next(Millis now);

 private:
  friend class Timer;
  using Queue = std::multimap<Millis, Timer*>;
  Queue queue_;
  std::function<void()> on_new_first_;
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
  /// When it will fire, if it is set.
  [[nodiscard]] std::optional<Millis> time() const {
    return entry_ ? std::optional((*entry_)->first) : std::nullopt;
  }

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
