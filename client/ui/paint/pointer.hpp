#pragma once

#include <deque>
#include <optional>

#include "client/ui/paint/geometry.hpp"
#include "common/base/millis.hpp"

namespace tenwide::ui {

/// The mouse, or the one finger that the menus follow. Lengths are in pixels.
class Pointer {
 public:
  /// The way that a stroke first went, once it is too long for a tap.
  enum class Drag { None, Horizontal, Vertical };

  /// A finger counts as being at `aim` until it has moved by `slop`.
  void put_down(Vec at, Vec aim, bool finger, float slop, Millis now);
  void move(Vec to, Millis now);
  void lift() { down_ = false; }
  /// It is over nothing, and leaves no speed behind.
  void withdraw();

  [[nodiscard]] Vec at() const { return finger_ && aim_ && drag_ == Drag::None ? *aim_ : at_; }
  [[nodiscard]] bool down() const { return down_; }
  [[nodiscard]] bool finger() const { return finger_; }
  [[nodiscard]] Drag drag() const { return drag_; }
  /// Counts the times that it was put down.
  [[nodiscard]] int stroke() const { return stroke_; }
  /// How far down it has gone in this stroke, not counting the slop.
  [[nodiscard]] float travel() const { return travel_; }
  /// Downward, in pixels a millisecond, over the last moments of the stroke.
  [[nodiscard]] float speed() const;

 private:
  struct Waypoint {
    Millis time = 0;
    float y = 0;
  };

  static constexpr Vec kNowhere{-1e6, -1e6};

  Vec at_ = kNowhere;
  Vec from_;
  std::optional<Vec> aim_;
  float slop_ = 0;
  float travel_ = 0;
  bool down_ = false;
  bool finger_ = false;
  Drag drag_ = Drag::None;
  int stroke_ = 0;
  std::deque<Waypoint> recent_;
};

}  // namespace tenwide::ui
