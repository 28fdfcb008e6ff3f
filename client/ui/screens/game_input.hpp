#pragma once

#include <optional>
#include <vector>

#include "client/play/handling.hpp"
#include "client/ui/screens/context.hpp"
#include "client/ui/screens/touch_input.hpp"

namespace tenwide::ui {

/// Passes keys, swipes and fingers to a game while it is active, which is while no dialog has the input.
class GameInput {
 public:
  struct InputResult {
    bool used = false;
    std::optional<client::Command> command;  ///< Pause, Restart or Hint.
  };

  /// Call it every turn of the loop. The game must be the same each time.
  void update(Context& context, client::Controllable& game, bool active);
  /// As Handling's. Call it after `update`.
  void count_down(const rules::SharedRuleset* ruleset) { handling_->count_down(ruleset); }
  [[nodiscard]] std::vector<rules::Action> early_actions() const {
    return active_ ? handling_->early_actions() : std::vector<rules::Action>();
  }
  [[nodiscard]] bool active() const { return active_; }

  /// Escape means Pause unless it is bound to something else. While no game has the keys, Escape is left to
  /// the menus, the other keys of Pause and Restart are still picked out, and Space presses no button.
  InputResult take(Context& context, const InputEvent& event);

  /// Says where the field and any on-screen buttons are drawn. The widgets made so far keep their fingers.
  void place(const Gui& gui, Rect field, std::vector<TouchButton> buttons = {});
  /// The same for a field that takes only the original swipes.
  void place_swipes(Rect field) { surface_ = {.field = field, .swipes_only = true}; }
  [[nodiscard]] Rect field() const { return surface_.field; }

  /// A finger is on this on-screen button.
  [[nodiscard]] bool holds(rules::Action button) const { return touch_ && touch_->holds(button); }
  void act_once(rules::Action action, Millis now) { handling_->act_once(action, now); }
  /// The game has ended under the player's fingers, which are to press nothing for this long.
  void ignore_fingers(Context& context, Millis duration);

 private:
  InputResult press(Context& context, const InputEvent& event);
  void stroke(Context& context, Vec to);

  client::Controllable* game_ = nullptr;
  std::optional<client::Handling> handling_;
  std::optional<TouchInput> touch_;
  TouchSurface surface_;
  bool active_ = false;
  std::optional<Vec> stroke_from_;
};

}  // namespace tenwide::ui
