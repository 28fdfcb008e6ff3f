#include "client/play/game_clock.hpp"

#include <algorithm>

namespace tenwide::client {
namespace {

constexpr Millis kSampleLife = 5000;
constexpr Millis kSlewPeriod = 10;
/// Further behind than this, the clock jumps; further ahead than that, it stands still.
constexpr Millis kMostBehind = 100;
constexpr Millis kMostAhead = 300;

}  // namespace

void GameClock::observe(Millis wall, Millis now) {
  const Millis offset = wall - now;
  if (running()) {
    read(now);
  } else {
    offset_ = offset;
    read_at_ = now;
  }
  while (!samples_.empty() && samples_.back().offset <= offset) samples_.pop_back();
  if (samples_.empty() || samples_.back().at != now) samples_.push_back({now, offset});
  while (samples_.front().at < now - kSampleLife) samples_.pop_front();
  if (samples_.front().offset > offset_ + kMostBehind) offset_ = samples_.front().offset;
}

Millis GameClock::read(Millis now) {
  if (now > read_at_) {
    const Millis ahead = offset_ - samples_.front().offset;
    const Millis slew = now / kSlewPeriod - read_at_ / kSlewPeriod;
    offset_ -= std::max(std::clamp(ahead, -slew, slew), std::min(ahead - kMostAhead, now - read_at_));
    read_at_ = now;
  }
  return read_at_ + offset_;
}

}  // namespace tenwide::client
