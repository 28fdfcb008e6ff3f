#pragma once

#include "client/ui/paint/canvas.hpp"

namespace tenwide::ui {

enum class Icon { Play, Modes, Target, Bolt, People, Bot, House, Signal, Cup, Television, Person, Shield };

/// Made of small squares, as the logo is, and as large as fits in the middle of `box`.
void draw_icon(Canvas& canvas, Rect box, Icon icon, Colour colour);

}  // namespace tenwide::ui
