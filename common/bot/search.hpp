#pragma once

#include <vector>

#include "common/bot/bot.hpp"
#include "common/bot/evaluators.hpp"

namespace tenwide::bot {

/// The landings open to the player now: of the falling piece, and of the one that a hold would bring.
struct RootMoves {
  std::vector<Landing> direct;
  std::vector<Landing> after_hold;
};

/// A beam search `depth` locks deep. Each lock gets an equal share of the budget, and spends it on the best
/// positions of the lock before. Returns the first choice of the best line; there must be a root move.
Choice search(const ForwardModel& model, const RootMoves& root_moves, Evaluator& evaluator, int depth,
              const Budget& budget);

}  // namespace tenwide::bot
