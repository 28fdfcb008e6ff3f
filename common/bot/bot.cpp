#include "common/bot/bot.hpp"

#include <algorithm>

#include "common/bot/finder.hpp"
#include "common/bot/keys.hpp"
#include "common/bot/novice.hpp"

namespace tenwide::bot {

std::optional<Move> choose_move(Level /*level*/, const rules::Board& board, const Budget& /*budget*/) {
  if (!board.falling) return std::nullopt;
  const Shapes& shapes = shapes_of(board.mode);
  const Grid grid = Grid::of(board.field);
  std::vector<Landing> landings;
  Reach(shapes, grid, *board.falling, board.turn_test, Spins::Distinguish).append_to(landings);
  while (!landings.empty()) {
    const auto best = std::ranges::max_element(
        landings, {}, [&](const Landing& at) { return novice_score(shapes, grid, at); });
    if (auto move = find_keys(board, false, *best)) return move;
    landings.erase(best);
  }
  return std::nullopt;
}

}  // namespace tenwide::bot
