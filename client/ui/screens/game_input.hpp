#pragma once

#include <optional>

#include "client/play/handling.hpp"
#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Passes keys and swipes to a game while it is active, which is while no dialog has the input.
class GameInput {
 public:
  struct InputResult {
    bool used = false;
    std::optional<client::Command> command;  ///< Pause, Restart or Hint.
  };

  /// Call it every turn of the loop. The game must be the same each time.
  void update(Context& context, client::Controllable& game, bool active);
  [[nodiscard]] bool active() const { return active_; }

  /// Escape means Pause unless it is bound to something else. While no game has the keys, Escape is left to
  /// the menus, the other keys of Pause and Restart are still picked out, and Space presses no button.
  InputResult take(Context& context, const InputEvent& event);

  /// Where the field was last drawn.
  Rect field;

 private:
  InputResult press(Context& context, const InputEvent& event);
  void stroke(Context& context, Vec to);

  client::Controllable* game_ = nullptr;
  std::optional<client::Handling> handling_;
  bool active_ = false;
  std::optional<Vec> stroke_from_;
};

}  // namespace tenwide::ui
