#pragma once

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "client/play/touch_settings.hpp"
#include "common/rules/board.hpp"

namespace tenwide::client {

/// Where a finger is, and when. One unit is the drag that moves a piece one column at the usual sensitivity.
/// x is 0 in the middle of the screen, and y grows downward.
struct TouchPoint {
  float x = 0;
  float y = 0;
  Millis when = 0;
};

/// Turns the strokes of any number of fingers into actions. A drag moves or soft-drops the piece, a tap turns
/// it, a tap with two fingers flips it, and a flick drops or holds it. The settings must outlive it.
class TouchGestures {
 public:
  using Actions = std::vector<rules::Action>;

  explicit TouchGestures(const TouchSettings& settings) : settings_(settings) {}

  /// Call it every frame, and before each event. Null if there is no board to steer.
  void observe(const rules::Board* board, Millis now);

  void down(int finger, TouchPoint at);
  Actions move(int finger, TouchPoint at);
  Actions up(int finger, TouchPoint at);
  void cancel(int finger);

 private:
  struct Stroke {
    int finger = 0;
    TouchPoint start;
    TouchPoint last;  ///< Travel has been counted up to here.
    TouchPoint rest;  ///< The finger has stayed close to this since then.
    std::deque<TouchPoint> recent;
    float heading_x = 0;  ///< The direction of the latest travel.
    float heading_y = 0;
    float columns = 0;  ///< Travel that has not become an action yet.
    float rows = 0;
    float vertical_run = 0;     ///< How far it has gone straight down, or up if negative.
    Millis straight_until = 0;  ///< It has been flicking, so sideways travel is a slip.
    bool dragging = false;
    bool may_tap = true;
    bool for_next_piece = false;  ///< It was waiting while another finger dropped or held the piece.
    bool outlived = false;        ///< Its piece has gone, and it does nothing until it has come to rest.
  };

  Stroke* stroke_of(int finger);
  static void record(Stroke& stroke, TouchPoint at);
  void drag(Stroke& stroke, TouchPoint at, Actions& actions) const;
  [[nodiscard]] bool flicking(const Stroke& stroke) const;
  std::optional<rules::Action> end_of_drag(const Stroke& stroke);
  std::optional<rules::Action> end_of_tap(const Stroke& stroke, Millis now);

  const TouchSettings& settings_;
  std::vector<Stroke> strokes_;
  rules::ActionSet allowed_;
  std::optional<std::pair<int, bool>> piece_;  // The locks before it, and whether it came by hold.
};

}  // namespace tenwide::client
