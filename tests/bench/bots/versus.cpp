#include <algorithm>
#include <chrono>
#include <memory>

#include "common/rules/match.hpp"
#include "tests/bench/bots/benchmarks.hpp"
#include "tests/bench/bots/options.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

struct AttackSettings : BudgetSettings {
  std::string level{name_of(bot::Level::Master)};
  std::int64_t pieces = 5000;
  std::int64_t seed = 1;
};

BenchResults run_attack(const AttackSettings& settings) {
  const bot::Level level = *bot::level_from_name(settings.level);
  std::int64_t attack = 0;
  std::int64_t quads = 0;
  std::int64_t spins = 0;
  std::int64_t top_outs = 0;
  rules::Game game(test::mode("versus"), seed_of_game(settings.seed, 0));
  const CpuStopwatch stopwatch;
  const auto started = std::chrono::steady_clock::now();
  for (std::int64_t piece = 0; piece < settings.pieces; ++piece) {
    const int before = game.board().attack();
    const auto move = bot::choose_move(level, game.board(), settings.budget());
    for (const rules::Action action : move->actions) game.apply(action);
    const rules::Clear& clear = game.board().last_lock->clear;
    attack += game.board().attack() - before;
    quads += clear.rows == 4 ? 1 : 0;
    spins += clear.rows > 0 && clear.spin != rules::Spin::None ? 1 : 0;
    if (game.board().over())
      game = rules::Game(test::mode("versus"), seed_of_game(settings.seed, ++top_outs));
  }
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - started;
  const auto pieces = static_cast<double>(settings.pieces);
  return {{"pieces", "Pieces", settings.pieces},
          {"attack_per_piece", "Attack for each piece", static_cast<double>(attack) / pieces},
          {"quads", "Quads", quads},
          {"t_spins", "T-spins that cleared rows", spins},
          {"top_outs", "Top-outs", top_outs},
          {"ms_per_move", "Milliseconds a move, keys included", elapsed.count() / pieces},
          {"cpu_ms_per_move", "Of which on the processor", stopwatch.seconds() * 1000 / pieces}};
}

struct DuelSettings : BudgetSettings {
  std::array<std::string, 2> levels;
  std::string mode = "versus";
  std::int64_t matches = 100;
  std::int64_t pieces_per_minute = 120;
  std::int64_t seed = 1;
};

/// Plays as the server's bots do: all but the Drop as soon as a piece appears, and the Drop on the beat.
rules::Match play_duel(const DuelSettings& settings, std::int64_t number) {
  rules::Match match(test::mode(settings.mode), seed_of_game(settings.seed, number), 2);
  std::array<int, 2> locks{};
  for (std::int64_t beat = 0; !match.settle(); ++beat) {
    const Millis now = beat * 60'000 / settings.pieces_per_minute;
    match.send_overtime_garbage(now);
    for (std::size_t turn = 0; turn < 2; ++turn) {
      const std::size_t seat = (turn + beat) % 2;  // Neither side always moves first.
      match.advance(seat, now, now);
      // Each beat brings one piece, even if the last one locked by itself.
      if (beat > 0 && match.board(seat).locks == locks[seat]) match.apply(seat, rules::Action::Drop, now);
      locks[seat] = match.board(seat).locks;
      const auto move =
          choose_move(*bot::level_from_name(settings.levels[seat]), match.board(seat), settings.budget());
      for (std::size_t key = 0; move && key + 1 < move->actions.size(); ++key) {
        match.apply(seat, move->actions[key], now);
      }
    }
  }
  return match;
}

BenchResults run_duel(const DuelSettings& settings) {
  std::array<std::int64_t, 2> wins{};
  Millis time = 0;
  for (std::int64_t number = 0; number < settings.matches; ++number) {
    const rules::Match match = play_duel(settings, number);
    for (std::size_t seat = 0; seat < 2; ++seat) {
      wins[seat] += match.board(seat).ending == rules::Ending::Survived ? 1 : 0;
    }
    time += std::max(match.board(0).time, match.board(1).time);
  }
  return {{"matches", "Matches", settings.matches},
          {"first_wins", "Won by the first, " + settings.levels[0], wins[0]},
          {"second_wins", "Won by the second, " + settings.levels[1], wins[1]},
          {"draws", "Drawn", settings.matches - wins[0] - wins[1]},
          {"mean_seconds", "Mean length, in seconds of game time",
           static_cast<double>(time) / 1000 / static_cast<double>(settings.matches)}};
}

}  // namespace

Benchmark attack_benchmark() {
  const auto settings = std::make_shared<AttackSettings>();
  return {.name = "attack",
          .summary = "Measure a bot's attack, alone under the versus rules",
          .example = "--pieces 5000 --ms 15 --seed 1",
          .options = {{"--level", "The bot", word_for(settings->level, bot::kLevels)},
                      {"--pieces", "A top-out starts a new game", Number{&settings->pieces, 1, 100'000'000}},
                      settings->time_option(),
                      settings->nodes_option(),
                      seed_option(settings->seed)},
          .run = [settings] { return run_attack(*settings); }};
}

Benchmark duel_benchmark() {
  const auto settings = std::make_shared<DuelSettings>();
  return {.name = "duel",
          .summary = "Play matches between two bots of equal speed",
          .example = "master expert --matches 100",
          .options = {{"first", "A level", word_for(settings->levels[0], bot::kLevels)},
                      {"second", "A level", word_for(settings->levels[1], bot::kLevels)},
                      {"--mode", "The room's rules", Word{&settings->mode, {"versus", "classic"}}},
                      {"--matches", "How many", Number{&settings->matches, 1, 1'000'000}},
                      {"--pieces-per-minute", "Of each bot, in game time",
                       Number{&settings->pieces_per_minute, 120, 600}},
                      settings->time_option(),
                      settings->nodes_option(),
                      seed_option(settings->seed)},
          .run = [settings] { return run_duel(*settings); }};
}

}  // namespace tenwide::bench
