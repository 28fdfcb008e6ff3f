#include "common/base/timer_queue.hpp"

namespace tenwide {

std::optional<Millis> TimerQueue::next() const {
  if (queue_.empty()) return std::nullopt;
  return queue_.begin()->first;
}

bool TimerQueue::fire_next(Millis now) {
  if (queue_.empty() || queue_.begin()->first > now) return false;
  Timer& timer = *queue_.begin()->second;
  timer.cancel();
  timer.callback_();
  return true;
}

void Timer::set(std::optional<Millis> time) {
  if (entry_ && (*entry_)->first == time) return;
  if (entry_) timers_.queue_.erase(*entry_);
  entry_.reset();
  if (!time) return;
  entry_ = timers_.queue_.emplace(*time, this);
  if (timers_.on_new_first_ && *entry_ == timers_.queue_.begin()) timers_.on_new_first_();
}

}  // namespace tenwide
