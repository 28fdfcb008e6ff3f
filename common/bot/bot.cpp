#include "common/bot/bot.hpp"

#include <algorithm>

#include "common/bot/finder.hpp"
#include "common/bot/keys.hpp"
#include "common/bot/novice.hpp"
#include "common/bot/search.hpp"

namespace tenwide::bot {
namespace {

std::vector<Landing> landings_on(const rules::Board& board) {
  const Grid grid = Grid::of(board.field);
  std::vector<Landing> landings;
  Reach(shapes_of(board.ruleset->mechanics), grid, *board.falling, board.turn_test, Spins::Distinguish)
      .append_to(landings);
  return landings;
}

Choice choose(Level level, const rules::Board& board, const RootMoves& root_moves, const Budget& budget) {
  if (level == Level::Master) return search_as_master(board, root_moves, budget).first;
  const ForwardModel model(board);
  if (level == Level::Novice) {
    return {*std::ranges::max_element(root_moves.direct, {}, [&](const Landing& at) {
      return novice_score(model.shapes(), model.start().grid, at);
    })};
  }
  SurvivalEvaluator evaluator(model);
  return search(model, root_moves, evaluator, 1, budget).first;
}

}  // namespace

std::optional<Move> choose_move(Level level, const rules::Board& board, const Budget& budget) {
  if (!board.falling) return std::nullopt;
  RootMoves root_moves{.direct = landings_on(board)};
  if (level == Level::Master) {
    if (const auto held = after_hold(board)) root_moves.after_hold = landings_on(*held);
  }
  // A choice can lie beyond the limit on moves at rest. Each new try gets half the budget, to bound the
  // whole. The loop ends, since the place straight below the piece always has keys.
  for (Budget share = budget;; share = {share.time / 2, (share.nodes + 1) / 2}) {
    const Choice choice = choose(level, board, root_moves, share);
    if (auto move = find_keys(board, choice.hold, choice.at)) return move;
    std::erase(choice.hold ? root_moves.after_hold : root_moves.direct, choice.at);
  }
}

}  // namespace tenwide::bot
