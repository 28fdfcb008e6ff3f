#pragma once

#include "client/ui/paint/canvas.hpp"
#include "common/base/millis.hpp"

namespace tenwide::ui {

/// Small tiles that tumble down over an area for a few seconds. Returns whether any are still to fall.
bool draw_confetti(Canvas& canvas, Rect area, Millis elapsed);

}  // namespace tenwide::ui
