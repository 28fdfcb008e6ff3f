#pragma once

#include <string_view>

#include "client/ui/paint/canvas.hpp"

/// Lines that must not be cut short, as names must not.
namespace tenwide::ui {

/// The style, made as much smaller as the text needs to fit `width`, while it can still be read.
TextStyle fitted(Canvas& canvas, std::string_view utf8, float width, TextStyle style);

/// With a bot's label.
float name_width(Canvas& canvas, std::string_view name, bool bot, float size);
/// As `draw_name`, at the size that fits.
void draw_whole_name(Canvas& canvas, Rect rect, std::string_view name, bool bot, TextStyle style = {});

}  // namespace tenwide::ui
