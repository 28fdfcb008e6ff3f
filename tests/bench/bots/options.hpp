#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "common/bot/bot.hpp"
#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

/// An option that takes the name of one of these values.
template <typename Values>
Word word_for(std::string& name, const Values& values) {
  Word word{&name};
  for (const auto value : values) word.choices.emplace_back(name_of(value));
  return word;
}

inline Option seed_option(std::int64_t& seed) {
  return {"--seed", "Decides the pieces", Number{&seed, 0, std::numeric_limits<std::int64_t>::max()}};
}

inline rules::Seed seed_of_game(std::int64_t seed, std::int64_t game) {
  return {static_cast<std::uint64_t>(seed), static_cast<std::uint64_t>(game)};
}

struct BudgetSettings {
  std::int64_t ms = 15;
  std::int64_t nodes = 0;

  Option time_option() { return {"--ms", "The master's time for a move", Number{&ms, 1, 10'000}}; }
  Option nodes_option() {
    return {"--nodes", "Placements that the master judges for a move, in place of --ms; 0 goes by time",
            Number{&nodes, 0, 1'000'000'000}};
  }
  [[nodiscard]] bot::Budget budget() const { return {std::chrono::milliseconds(ms), nodes}; }
};

}  // namespace tenwide::bench
