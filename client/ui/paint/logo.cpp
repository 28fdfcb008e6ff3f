#include "client/ui/paint/logo.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "client/ui/paint/field_view.hpp"

namespace tenwide::ui {
namespace {

/// Each digit is an index into theme::kCells.
constexpr std::array<std::string_view, 5> kLogo{
    "111 333 7   7 4   4 2 66  555",  //
    " 1  3   77  7 4   4 2 6 6 5  ",  //
    " 1  33  7 7 7 4 4 4 2 6 6 55 ",  //
    " 1  3   7  77 4 4 4 2 6 6 5  ",  //
    " 1  333 7   7  4 4  2 66  555",
};
constexpr std::array<std::string_view, 3> kIconTiles{"333", " 3 ", "1 4"};

/// How much of the pixel at `point` a rounded rectangle covers.
float coverage(Rect rect, float radius, Vec point) {
  const Rect hubs = rect.inset(radius);
  const float distance = std::hypot(point.x - std::clamp(point.x, hubs.x, hubs.right()),
                                    point.y - std::clamp(point.y, hubs.y, hubs.bottom()));
  return std::clamp(radius - distance + 0.5F, 0.F, 1.F);
}

template <typename Visit>
void each_tile(std::span<const std::string_view> rows, Vec corner, float side, const Visit& visit) {
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      if (rows[y][x] == ' ') continue;
      const Vec at = corner + Vec{static_cast<float>(x), static_cast<float>(y)} * side;
      visit(Rect{at.x, at.y, side, side}, static_cast<std::size_t>(rows[y][x] - '0'));
    }
  }
}

}  // namespace

void draw_logo(Canvas& canvas, Rect area) {
  constexpr auto kColumns = static_cast<float>(kLogo[0].size());
  constexpr auto kRows = static_cast<float>(kLogo.size());
  const float side = canvas.whole(std::min(area.w / kColumns, area.h / kRows));
  const Rect box = canvas.aligned(area.centred(side * kColumns, side * kRows));
  canvas.note_text(box, "Tenwide", TextRole::Heading);
  each_tile(kLogo, {box.x, box.y}, side,
            [&](Rect rect, std::size_t cell) { draw_tile(canvas, rect, theme::kCells[cell]); });
}

std::vector<std::uint8_t> icon_pixels() {
  std::vector<std::uint8_t> pixels;
  for (unsigned y = 0; y < kIconSize; ++y) {
    for (unsigned x = 0; x < kIconSize; ++x) {
      const Vec point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      Colour colour = theme::kPanel.faded(coverage({0, 0, kIconSize, kIconSize}, 12, point));
      each_tile(kIconTiles, {8, 8}, 16, [&](Rect rect, std::size_t cell) {
        colour = colour.mixed(theme::kCells[cell], coverage(rect.inset(1), 3, point));
      });
      pixels.insert(pixels.end(), {colour.r, colour.g, colour.b, colour.a});
    }
  }
  return pixels;
}

}  // namespace tenwide::ui
