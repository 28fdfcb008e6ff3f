#pragma once

#include "client/ui/paint/canvas.hpp"
#include "common/base/millis.hpp"

namespace tenwide::ui {

/// The number that a solo game's countdown shows with this much left. It is 0 once the game has begun.
Millis countdown_beat(Millis left);
/// That number, over the middle of a field, so that the first piece and the queue stay in view.
void draw_countdown(Canvas& canvas, Rect field, Millis left, bool reduced_motion);

}  // namespace tenwide::ui
