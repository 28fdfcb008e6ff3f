#pragma once

#include "client/session/settings.hpp"
#include "client/ui/paint/canvas.hpp"

namespace tenwide::ui {

/// Cuts a field from the right of `area`, with every kind of cell in it, as these settings draw them.
void draw_sample_field(Canvas& canvas, Rect& area, const client::Settings& settings);

}  // namespace tenwide::ui
