#include "common/bot/novice.hpp"

namespace tenwide::bot {

int novice_score(const Shapes& shapes, const Grid& grid, const Landing& at) {
  constexpr int kForEachCellOneRowHigher = -1;
  constexpr int kForEachTouchingSide = 3;
  constexpr int kForEachClearedRow = 4;
  constexpr std::array<rules::Point, 4> kSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

  int height = 0;
  int touching = 0;
  for (const rules::Point offset : shapes.of(at).cells) {
    const rules::Point cell = offset + rules::Point{at.x, at.y};
    height += cell.y;
    for (const rules::Point side : kSides) touching += grid.blocked(cell + side) ? 1 : 0;
  }
  const int cleared = Grid(grid).lock(shapes.of(at), at.x, at.y);
  return kForEachCellOneRowHigher * height + kForEachTouchingSide * touching + kForEachClearedRow * cleared;
}

}  // namespace tenwide::bot
