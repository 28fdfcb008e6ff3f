#include "common/modes/definition.hpp"

namespace tenwide::modes {

Ruleset ultra() {
  return {.id = {"ultra", 1},
          .title = translatable("Ultra"),
          .summary = translatable("Two minutes to score all you can. There is no pause."),
          .emblem = Piece::Z,
          .mechanics = kModernMechanics,
          .actions = kModernActions,
          .goal = {.time = 2 * kMinute},
          .pausable = false,
          .ranking = Ranking::HighestScore,
          .statistics = {Statistic::Score, Statistic::TimeLeft, Statistic::Speed},
          .columns = {Statistic::Score, Statistic::Lines}};
}

}  // namespace tenwide::modes
