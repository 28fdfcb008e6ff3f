#pragma once

#include <cstdint>
#include <vector>

#include "client/ui/paint/canvas.hpp"

namespace tenwide::ui {

/// The name, in tiles: seven letters in the colours of the seven pieces.
void draw_logo(Canvas& canvas, Rect area);

inline constexpr unsigned kIconSize = 64;

/// The picture in tenwide.svg, as rows of RGBA bytes.
std::vector<std::uint8_t> icon_pixels();

}  // namespace tenwide::ui
