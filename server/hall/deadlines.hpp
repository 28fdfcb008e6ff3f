#pragma once

#include <functional>
#include <map>
#include <optional>

#include "common/rules/mode.hpp"

namespace tenwide::hall {

using rules::Millis;

class Alarm;

/// Every alarm that is set, in the order that they ring. The host needs one timer for all of them.
class Deadlines {
 public:
  [[nodiscard]] std::optional<Millis> next() const;
  /// Rings the first alarm if it is due, and says whether it did.
  bool ring_one(Millis now);

 private:
  friend class Alarm;
  using Queue = std::multimap<Millis, Alarm*>;
  Queue queue_;
};

/// Rings once for each time that it is set. It is cancelled by its own end, so it never rings for the dead.
class Alarm {
 public:
  Alarm(Deadlines& deadlines, std::function<void()> ring) : deadlines_(deadlines), ring_(std::move(ring)) {}
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { cancel(); }

  /// No time cancels it.
  void set(std::optional<Millis> time);
  void set_if_idle(Millis time) {
    if (!entry_) set(time);
  }
  void cancel() { set(std::nullopt); }

 private:
  friend class Deadlines;
  Deadlines& deadlines_;
  std::function<void()> ring_;
  std::optional<Deadlines::Queue::iterator> entry_;
};

inline std::optional<Millis> earlier(std::optional<Millis> a, std::optional<Millis> b) {
  return a && (!b || *a < *b) ? a : b;
}

}  // namespace tenwide::hall
