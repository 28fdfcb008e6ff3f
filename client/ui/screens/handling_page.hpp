#pragma once

#include <optional>

#include "client/ui/paint/scrolling.hpp"
#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/game_input.hpp"

namespace tenwide::ui {

/// The rules of a game that is only there to try settings on.
rules::SharedRuleset handling_ruleset();

/// The timing of repeats in the settings, with a field to try it on.
class HandlingPage {
 public:
  /// The keys steer the field's piece.
  [[nodiscard]] bool trying() const { return trying_; }
  void stop_trying() { trying_ = false; }

  /// Returns whether the event was used. It moves `focus` when a key ends the trial.
  bool take(Context& context, const InputEvent& event, WidgetId& focus);
  void update(Context& context);
  /// It edits `timing`.
  void draw(DrawContext& context, Gui& gui, Rect area, Scroller& form, client::Timing& timing);

 private:
  void draw_trial(DrawContext& context, Gui& gui, Rect side);

  std::optional<client::HandlingPreview> field_;
  std::optional<rules::Placement> falling_;
  GameInput game_input_;
  bool trying_ = false;
};

}  // namespace tenwide::ui
