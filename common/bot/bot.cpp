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

/// Attack earns nothing more without bonuses, and only loses time in a race.
bool rewards_attack(const rules::Ruleset& ruleset) {
  return ruleset.mechanics.bonuses && ruleset.ranking != rules::Ranking::ShortestTime;
}

Choice choose(Level level, const rules::Board& board, const Openings& openings, const Budget& budget) {
  const Outlook outlook(board);
  if (level == Level::Novice) {
    return {*std::ranges::max_element(openings.direct, {}, [&](const Landing& at) {
      return novice_score(outlook.shapes(), outlook.start().grid, at);
    })};
  }
  if (level == Level::Master && rewards_attack(*board.ruleset)) {
    AttackStyle style(outlook, kAttackWeights);
    return search(outlook, openings, style, outlook.depth(), budget);
  }
  SteadyStyle style(outlook);
  return search(outlook, openings, style, level == Level::Master ? outlook.depth() : 1, budget);
}

}  // namespace

std::optional<Move> choose_move(Level level, const rules::Board& board, const Budget& budget) {
  if (!board.falling) return std::nullopt;
  Openings openings{.direct = landings_on(board)};
  if (level == Level::Master) {
    if (const auto held = after_hold(board)) openings.after_hold = landings_on(*held);
  }
  // A choice can lie beyond the limit on moves at rest. Each new try gets half the budget, to bound the
  // whole. The loop ends, since the place straight below the piece always has keys.
  for (Budget share = budget;; share = {share.time / 2, (share.nodes + 1) / 2}) {
    const Choice choice = choose(level, board, openings, share);
    if (auto move = find_keys(board, choice.hold, choice.at)) return move;
    std::erase(choice.hold ? openings.after_hold : openings.direct, choice.at);
  }
}

}  // namespace tenwide::bot
