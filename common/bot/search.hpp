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

/// The best line of play that a search found.
struct BestLine {
  Choice first;
  int value = 0;  ///< By its evaluator, at its end.
};

/// A beam search `depth` locks deep. Each lock gets an equal share of the budget, and spends it on the best
/// positions of the lock before. There must be a root move.
BestLine search(const ForwardModel& model, const RootMoves& root_moves, Evaluator& evaluator, int depth,
                const Budget& budget);

/// The master's search, for the aim of the board's mode.
BestLine search_as_master(const rules::Board& board, const RootMoves& root_moves, const Budget& budget);

}  // namespace tenwide::bot
