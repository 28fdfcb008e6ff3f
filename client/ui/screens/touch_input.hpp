#pragma once

#include <optional>
#include <vector>

#include "client/play/handling.hpp"
#include "client/play/touch_gestures.hpp"
#include "client/ui/paint/touch_buttons.hpp"
#include "client/ui/platform.hpp"

namespace tenwide::ui {

/// Where a game was last drawn, for the fingers that land on it.
struct TouchSurface {
  Rect field;
  float middle = 0;  ///< Of the screen, from side to side.
  float column = 1;  ///< The drag that moves a piece one column.
  bool swipes_only =
      false;  ///< The field takes the original swipes whatever the scheme, as on the classic panel.
  std::vector<TouchButton> buttons;
  std::vector<Rect> widgets;  ///< A finger that lands on one of these is left to the menus.
};

/// Gives each finger to the gestures, an on-screen button or the original swipes. All that it is given must
/// outlive it.
class TouchInput {
 public:
  TouchInput(client::Controllable& game, client::Handling& handling, const client::TouchSettings& settings)
      : game_(game), handling_(handling), settings_(settings), gestures_(settings) {}

  /// Call it every turn of the loop.
  void update(Millis now) { gestures_.observe(board_at(now), now); }
  /// Takes a finger's event, and returns whether that finger is the game's. One that is stays so until it
  /// lifts. No new finger steers the game unless it is `active`.
  bool take(const InputEvent& event, const TouchSurface& surface, bool active, Millis now);
  /// The fingers that are down do nothing more.
  void let_go(Millis now);
  /// A player goes on tapping for a moment after a game ends. This keeps those fingers from the menus until
  /// this time, and after it until the player pauses.
  void ignore_until(Millis time) { ignoring_until_ = time; }

  [[nodiscard]] bool holds(rules::Action button) const;

 private:
  struct Finger {
    enum class Kind { Idle, Gesture, Swipe, Button };

    int id = 0;
    Kind kind = Kind::Idle;
    Vec start;
    rules::Action button = rules::Action::Left;
    std::optional<rules::Action> last_action;
  };

  /// Gestures count in a countdown too.
  const rules::Board* board_at(Millis now);
  bool land(const InputEvent& event, const TouchSurface& surface, bool active, Millis now);
  void move(Finger& finger, const InputEvent& event, const TouchSurface& surface, Millis now);
  void lift(Finger& finger, const InputEvent& event, const TouchSurface& surface, Millis now);
  void release(Finger& finger, Millis now);
  void act(Finger& finger, const client::TouchGestures::Actions& actions, Millis now);

  client::Controllable& game_;
  client::Handling& handling_;
  const client::TouchSettings& settings_;
  client::TouchGestures gestures_;
  std::vector<Finger> fingers_;
  Millis ignoring_until_ = 0;
};

}  // namespace tenwide::ui
