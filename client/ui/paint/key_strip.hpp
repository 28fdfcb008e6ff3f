#pragma once

#include <span>

#include "client/ui/paint/canvas.hpp"
#include "common/rules/match.hpp"

/// Actions as small keys, which look the same whatever they are bound to.
namespace tenwide::ui {

void draw_action_key(Canvas& canvas, Rect rect, rules::Action action, bool lit);
/// A key for each of `actions`, from the left of `strip`.
void draw_keypad(Canvas& canvas, Rect strip, rules::ActionSet actions, rules::ActionSet lit);
/// The actions among these events in their order, as many as fit. Repeats are counted on the key that was
/// held, and those up to `time` are lit.
void draw_key_sequence(Canvas& canvas, Rect strip, std::span<const rules::Event> events, Millis time);

}  // namespace tenwide::ui
