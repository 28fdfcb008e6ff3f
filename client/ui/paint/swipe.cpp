#include "client/ui/paint/swipe.hpp"

#include <algorithm>
#include <cmath>

#include "client/ui/paint/field_view.hpp"

namespace tenwide::ui {

std::optional<rules::Action> action_of_stroke(Vec from, Vec to, Rect field, const rules::Board& board) {
  using enum rules::Action;
  if (!field.contains(from)) return std::nullopt;
  const Vec stroke = to - from;
  if (std::max(std::abs(stroke.x), std::abs(stroke.y)) > kSwipeLength) {
    if (std::abs(stroke.x) > std::abs(stroke.y)) return stroke.x < 0 ? Anticlockwise : Clockwise;
    if (stroke.y > 0) return Drop;
    return board.ruleset->allows(Hold) ? std::optional(Hold) : std::nullopt;
  }

  // A swipe that fell short is not meant as a tap either.
  constexpr float kTapSlack = 16;
  if (!board.falling || std::hypot(stroke.x, stroke.y) > kTapSlack) return std::nullopt;
  const auto [left, right] =
      std::ranges::minmax(board.ruleset->rotation().cells(*board.falling), {}, &rules::Point::x);
  if (from.x < cell_rect(field, left).x) return Left;
  if (from.x >= cell_rect(field, right).right()) return Right;
  return std::nullopt;
}

}  // namespace tenwide::ui
