#include "common/modes/definition.hpp"

namespace tenwide::modes {

Ruleset marathon() {
  return {.id = {"marathon", 1},
          .title = translatable("Marathon"),
          .summary = translatable("150 lines, ever faster. Hold, T-spins and combos raise the score."),
          .emblem = Piece::T,
          .mechanics = kModernMechanics,
          .actions = kModernActions,
          .goal = {.lines = 150},
          .levels = {.lines = 10},
          .ranking = Ranking::HighestScore,
          .statistics = {Statistic::Score, Statistic::Level, Statistic::Lines},
          .columns = {Statistic::Score, Statistic::Lines}};
}

}  // namespace tenwide::modes
