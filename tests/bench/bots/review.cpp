#include "common/coach/review.hpp"

#include <algorithm>
#include <memory>

#include "tests/bench/bots/benchmarks.hpp"
#include "tests/bench/bots/options.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/bot_replay.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

struct ReviewSettings {
  std::string mode = "marathon";
  std::int64_t games = 10;
  std::int64_t pieces = 100;
  std::int64_t seed = 1;
};

BenchResults run_review(const ReviewSettings& settings) {
  // Not the review's own budget, with which the master would only agree with itself.
  constexpr std::int64_t kPlayingNodes = 20'000;
  BenchResults results;
  double slowest = 0;
  for (const bot::Level level : bot::kLevels) {
    std::vector<double> accuracies;
    double sum = 0;
    for (std::int64_t game = 0; game < settings.games; ++game) {
      coach::Reviewer reviewer(
          test::bot_replay(test::mode(settings.mode), seed_of_game(settings.seed, game),
                           static_cast<int>(settings.pieces), test::strategy_of(level, kPlayingNodes)),
          0);
      const CpuStopwatch stopwatch;
      while (reviewer.step()) {
      }
      slowest =
          std::max(slowest, stopwatch.seconds() * 100 / static_cast<double>(reviewer.review().pieces.size()));
      sum += accuracies.emplace_back(*reviewer.review().accuracy());
    }
    const std::string name(name_of(level));
    results.push_back({name + "_mean", "Accuracy of the " + name, sum / static_cast<double>(settings.games)});
    results.push_back({name + "_least", "  least", std::ranges::min(accuracies)});
    results.push_back({name + "_most", "  most", std::ranges::max(accuracies)});
  }
  results.push_back({"cpu_s_per_100_pieces", "CPU seconds for 100 pieces, in the slowest game", slowest});
  return results;
}

}  // namespace

Benchmark review_benchmark() {
  const auto settings = std::make_shared<ReviewSettings>();
  Word mode{&settings->mode};
  for (const rules::SharedRuleset& ruleset : modes::built_in().all()) mode.choices.push_back(ruleset->id.key);
  return {"review",
          "Has the coach review the games of each bot",
          "--mode sprint --games 10",
          {{"--mode", "What they play", mode},
           {"--games", "For each bot", Number{&settings->games, 1, 10'000}},
           {"--pieces", "The most in a game", Number{&settings->pieces, 1, 100'000}},
           seed_option(settings->seed)},
          [settings] { return run_review(*settings); }};
}

}  // namespace tenwide::bench
