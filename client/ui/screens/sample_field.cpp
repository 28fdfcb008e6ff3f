#include "client/ui/screens/sample_field.hpp"

#include <array>
#include <string_view>

#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

void draw_sample_field(Canvas& canvas, Rect& area, const client::Settings& settings) {
  // From the floor up, and each digit is a rules::Cell.
  constexpr std::array<std::string_view, 6> kStack{"8888888088", "8888888088", "1554447722",
                                                   "1564377022", "1566330000", "1006300000"};
  rules::Board board;
  for (std::size_t y = 0; y < kStack.size(); ++y) {
    for (std::size_t x = 0; x < kStack[y].size(); ++x)
      board.field.set({static_cast<int>(x), static_cast<int>(y)},
                      static_cast<rules::Cell>(kStack[y][x] - '0'));
  }
  board.falling = board.ruleset->rotation().spawn(rules::Piece::T).moved({2, -6});
  const Rect field = fit_field(canvas, area.cut_right(area.h / 2, 3 * kGap).inset(2));
  canvas.outline(field.inset(-canvas.whole(1.5F)), 3, 1.5F, theme::kHover);
  draw_field(canvas, field, board, field_style_of(settings));
}

}  // namespace tenwide::ui
