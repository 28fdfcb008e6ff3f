#pragma once

#include <optional>

#include "client/play/handling.hpp"
#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// Gives a game its keys and its swipes, for as long as no dialog wants them.
class Steering {
 public:
  struct Taken {
    bool used = false;
    std::optional<client::Command> command;  ///< Pause, Restart or Hint.
  };

  /// Call it every turn of the loop. The game must be the same each time.
  void update(Context& context, client::Controlled& game, bool active);
  [[nodiscard]] bool active() const { return active_; }

  /// Escape means Pause unless it is bound to something else. While no game has the keys, Escape is left to
  /// the menus, the other keys of Pause and Restart are still picked out, and Space presses no button.
  Taken take(Context& context, const Event& event);

  /// Where the field was last drawn.
  Rect field;

 private:
  Taken press(Context& context, const Event& event);
  void stroke(Context& context, Vec to);

  client::Controlled* game_ = nullptr;
  std::optional<client::Handling> handling_;
  bool active_ = false;
  std::optional<Vec> stroke_from_;
};

}  // namespace tenwide::ui
