#include "common/modes/definition.hpp"

namespace tenwide::modes {

Ruleset dig() {
  return {.id = {"dig", 1},
          .title = translatable("Dig"),
          .summary = translatable("Clear ten rows of garbage against the clock. There is no pause."),
          .emblem = Piece::J,
          .mechanics = kModernMechanics,
          .actions = kModernActions,
          .starting_rows = 10,
          .goal = {.starting_rows = true},
          .pausable = false,
          .ranking = Ranking::ShortestTime,
          .statistics = {Statistic::Time, Statistic::RowsLeft, Statistic::Pace, Statistic::Speed},
          .columns = {Statistic::Time, Statistic::Lines}};
}

}  // namespace tenwide::modes
