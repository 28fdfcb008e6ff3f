#include "common/modes/definition.hpp"

namespace tenwide::modes {

Ruleset versus() {
  return {.id = {"versus", 1},
          .title = translatable("Versus"),
          .summary = translatable("Practise the rules of matches alone. It speeds up every 30 seconds."),
          .emblem = Piece::S,
          .mechanics = kModernMechanics,
          .actions = kModernActions,
          .levels = {.time = 30 * kSecond},
          .pressure_from = 15 * kMinute,
          .ranking = Ranking::Rating,
          .statistics = {Statistic::AttackRate, Statistic::Speed, Statistic::VersusScore, Statistic::Level,
                         Statistic::Time},
          .columns = {Statistic::Rating, Statistic::Lines}};
}

}  // namespace tenwide::modes
