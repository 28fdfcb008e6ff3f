#pragma once

#include "client/ui/paint/scrolling.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// Offers the three schemes.
void scheme_choice(DrawContext& context, Gui& gui, Rect rect);
/// Opens a game with no server, to try the touch settings on.
void practice_button(DrawContext& context, Gui& gui, Rect rect);
/// The Touch page of the settings. It edits `touch`.
void draw_touch_settings(DrawContext& context, Gui& gui, Rect area, Scroller& form,
                         client::TouchSettings& touch);

}  // namespace tenwide::ui
