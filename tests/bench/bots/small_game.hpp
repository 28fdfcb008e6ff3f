#pragma once

#include <cstdint>

#include "common/bot/bot.hpp"
#include "common/bot/instructions.hpp"
#include "common/rules/random.hpp"

namespace tenwide::bench {

struct Played {
  std::int64_t pieces = 0;
  std::int64_t lines = 0;
  bool lost = false;
};

/// The game of the research literature: independent pieces, no preview, each dropped straight from above in
/// any state and column. It is lost when a piece sticks out of the field, before any rows clear.
struct SmallGame {
  bot::Level level = bot::Level::Expert;  ///< Novice or expert.
  int height = 10;
  bot::Instructions instructions = bot::best_instructions();

  [[nodiscard]] Played play(rules::Seed seed, std::int64_t most_pieces) const;
};

}  // namespace tenwide::bench
