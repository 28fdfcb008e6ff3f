#include "common/modes/definition.hpp"

namespace tenwide::modes {

Ruleset sprint() {
  return {.id = {"sprint", 1},
          .title = translatable("Sprint"),
          .summary = translatable("40 lines against the clock. There is no pause."),
          .emblem = Piece::I,
          .mechanics = kModernMechanics,
          .actions = kModernActions,
          .goal = {.lines = 40},
          .pausable = false,
          .ranking = Ranking::ShortestTime,
          .statistics = {Statistic::Time, Statistic::Lines, Statistic::Pace, Statistic::Speed,
                         Statistic::KeysPerPiece, Statistic::Finesse},
          .columns = {Statistic::Time, Statistic::Lines}};
}

}  // namespace tenwide::modes
