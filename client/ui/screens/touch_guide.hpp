#pragma once

#include "client/play/touch_settings.hpp"
#include "client/ui/paint/canvas.hpp"
#include "common/rules/action.hpp"

namespace tenwide::ui {

/// Fills `area` with pictures of how fingers steer a piece. Actions that are not in `actions` are left out.
void draw_touch_guide(Canvas& canvas, Rect area, const client::TouchSettings& touch,
                      rules::ActionSet actions);
/// The picture of one action alone.
void draw_touch_hint(Canvas& canvas, Rect area, const client::TouchSettings& touch, rules::Action action);

}  // namespace tenwide::ui
