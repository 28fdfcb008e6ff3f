#include "common/modes/definition.hpp"

namespace tenwide::modes {

Ruleset classic() {
  return {.id = {"classic", 1},
          .title = translatable("Classic"),
          .summary = translatable("One row a second, for as long as you last. Every line counts."),
          .emblem = Piece::L,
          .mechanics = kClassicMechanics,
          .actions = kClassicActions,
          .pressure_from = 5 * kMinute,
          .ranking = Ranking::HighestScore,
          .statistics = {Statistic::Lines, Statistic::Time, Statistic::Speed},
          .columns = {Statistic::Lines, Statistic::Time},
          .classic_panel = true};
}

}  // namespace tenwide::modes
