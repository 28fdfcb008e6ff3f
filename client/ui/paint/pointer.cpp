#include "client/ui/paint/pointer.hpp"

#include <cmath>

namespace tenwide::ui {

void Pointer::put_down(Vec at, Vec aim, bool finger, float slop, Millis now) {
  at_ = from_ = at;
  aim_ = aim;
  slop_ = slop;
  travel_ = 0;
  down_ = true;
  finger_ = finger;
  drag_ = Drag::None;
  ++stroke_;
  recent_ = {{now, at.y}};
}

void Pointer::move(Vec to, Millis now) {
  constexpr Millis kSpeedWindow = 100;
  at_ = to;
  if (!down_) {
    aim_.reset();
    return;
  }
  const Vec way = to - from_;
  if (drag_ == Drag::None && std::hypot(way.x, way.y) > slop_) {
    drag_ = std::abs(way.y) > std::abs(way.x) ? Drag::Vertical : Drag::Horizontal;
    from_.y += std::clamp(way.y, -slop_, slop_);
  }
  if (drag_ == Drag::Vertical) travel_ = to.y - from_.y;
  recent_.push_back({now, to.y});
  while (recent_.front().time < now - kSpeedWindow) recent_.pop_front();
}

void Pointer::withdraw() {
  if (down_) recent_.clear();
  at_ = kNowhere;
  aim_.reset();
  down_ = false;
}

float Pointer::speed() const {
  if (recent_.empty() || recent_.back().time <= recent_.front().time) return 0;
  return (recent_.back().y - recent_.front().y) /
         static_cast<float>(recent_.back().time - recent_.front().time);
}

}  // namespace tenwide::ui
