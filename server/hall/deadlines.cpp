#include "server/hall/deadlines.hpp"

namespace tenwide::hall {

std::optional<Millis> Deadlines::next() const {
  if (queue_.empty()) return std::nullopt;
  return queue_.begin()->first;
}

bool Deadlines::ring_one(Millis now) {
  if (queue_.empty() || queue_.begin()->first > now) return false;
  Alarm& alarm = *queue_.begin()->second;
  alarm.cancel();
  alarm.ring_();
  return true;
}

void Alarm::set(std::optional<Millis> time) {
  if (entry_ && (*entry_)->first == time) return;
  if (entry_) deadlines_.queue_.erase(*entry_);
  entry_.reset();
  if (time) entry_ = deadlines_.queue_.emplace(*time, this);
}

}  // namespace tenwide::hall
