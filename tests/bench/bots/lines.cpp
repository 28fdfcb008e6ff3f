#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "common/rules/game.hpp"
#include "tests/bench/bots/benchmarks.hpp"
#include "tests/bench/bots/options.hpp"
#include "tests/bench/bots/small_game.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

struct LinesSettings {
  std::string level{name_of(bot::Level::Expert)};
  std::string instructions{name_of(bot::best_instructions())};
  bool classic = false;
  std::int64_t height = 0;
  std::int64_t games = 0;
  std::int64_t pieces = 1'000'000;
  std::int64_t seed = 1;
};

Played play_classic(bot::Level level, rules::Seed seed, std::int64_t most_pieces) {
  // Enough to try every place of the piece with every place of the next.
  constexpr bot::Budget kWholeTree{.nodes = 100'000};
  rules::Game game(test::mode("classic"), seed);
  while (!game.board().over() && game.board().locks < most_pieces) {
    const auto move = bot::choose_move(level, game.board(), kWholeTree);
    for (const rules::Action action : move->actions) game.apply(action);
  }
  return {game.board().locks, game.board().lines, game.board().over()};
}

SmallGame small_game_of(const LinesSettings& settings) {
  const auto instructions = *std::ranges::find(bot::kInstructions, settings.instructions,
                                               [](bot::Instructions each) { return name_of(each); });
  if (instructions > bot::best_instructions())
    throw std::runtime_error("this processor lacks " + settings.instructions);
  SmallGame game{.level = *bot::level_from_name(settings.level), .instructions = instructions};
  if (settings.height > 0) game.height = static_cast<int>(settings.height);
  return game;
}

BenchResults run_lines(const LinesSettings& settings) {
  const SmallGame small = small_game_of(settings);
  const bool classic = settings.classic || small.level == bot::Level::Master;
  if (classic && settings.height > 0 && settings.height != rules::kVisibleRows) {
    throw std::invalid_argument(
        "the classic rules have 20 rows, and the master plays only those, for their preview");
  }
  const std::int64_t games = settings.games > 0 ? settings.games : classic ? 3 : 2000;
  std::int64_t pieces = 0;
  std::int64_t top_outs = 0;
  double lines = 0;
  double squares = 0;
  const CpuStopwatch stopwatch;
  for (std::int64_t game = 0; game < games; ++game) {
    const rules::Seed seed = seed_of_game(settings.seed, game);
    const Played played =
        classic ? play_classic(small.level, seed, settings.pieces) : small.play(seed, settings.pieces);
    pieces += played.pieces;
    top_outs += played.lost ? 1 : 0;
    lines += static_cast<double>(played.lines);
    squares += std::pow(static_cast<double>(played.lines), 2);
  }
  const double seconds = stopwatch.seconds();
  const auto count = static_cast<double>(games);
  const double variance = std::max(0.0, squares - lines * lines / count) / std::max(1.0, count - 1);
  return {{"level", "Level", settings.level},
          {"rules", "Rules", classic ? "classic" : "small"},
          {"height", "Rows", std::int64_t{classic ? rules::kVisibleRows : small.height}},
          {"instructions", "Instructions",
           classic ? std::string(name_of(bot::best_instructions())) : settings.instructions},
          {"games", "Games", games},
          {"top_outs", "Games lost before --pieces", top_outs},
          {"pieces", "Pieces", pieces},
          {"mean_lines", "Mean lines", lines / count},
          {"standard_error", "Its standard error", std::sqrt(variance / count)},
          {"pieces_per_second", "Pieces a second of processor time", static_cast<double>(pieces) / seconds}};
}

}  // namespace

Benchmark bot_benchmark() {
  const auto settings = std::make_shared<LinesSettings>();
  return {
      .name = "bot",
      .summary =
          "Count the lines that a bot clears alone, in the literature's small game or by the classic rules",
      .example = "--level expert --height 10 --games 2000 --seed 1",
      .options = {{"--level", "The bot", word_for(settings->level, bot::kLevels)},
                  {"--classic", "Play the real classic rules, key by key, as the master always does",
                   &settings->classic},
                  {"--height", "Rows of the small game; 10 unless given",
                   Number{&settings->height, 4, rules::kVisibleRows}},
                  {"--games", "Unless given, 2000 small games or 3 classic ones",
                   Number{&settings->games, 1, 1'000'000}},
                  {"--pieces", "Stop a game after this many", Number{&settings->pieces, 1, 1'000'000'000}},
                  {"--instructions", "For the small game",
                   word_for(settings->instructions, bot::kInstructions)},
                  seed_option(settings->seed)},
      .run = [settings] { return run_lines(*settings); }};
}

}  // namespace tenwide::bench
