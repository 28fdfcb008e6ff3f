#pragma once

#include <optional>
#include <span>
#include <vector>

#include "client/ui/paint/canvas.hpp"
#include "common/rules/action.hpp"

namespace tenwide::ui {

/// An on-screen button that steers the piece.
struct TouchButton {
  rules::Action action = rules::Action::Left;
  Rect rect;
};

/// Fills the area under each thumb with buttons for `actions`. One thumb moves the piece, and the other turns
/// and drops it.
std::vector<TouchButton> touch_buttons(Rect left, Rect right, rules::ActionSet actions, bool left_handed);
/// The action of the nearest button, if the finger is on it or has only just missed.
std::optional<rules::Action> button_under(std::span<const TouchButton> buttons, Vec finger);

void draw_touch_button(Canvas& canvas, const TouchButton& button, bool held);
/// What such a button shows, reaching about `size` from the middle of `rect`.
void draw_action_sign(Canvas& canvas, Rect rect, rules::Action action, float size, Colour ink);
/// A line with a head at `to`.
void draw_arrow(Canvas& canvas, Vec from, Vec to, float thickness, Colour colour);
/// An arrow that goes most of the way round a circle.
void draw_turn_arrow(Canvas& canvas, Vec centre, float radius, bool clockwise, Colour colour);

}  // namespace tenwide::ui
