#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "tests/bench/stopwatch.hpp"
#include "tests/bench/store/benchmarks.hpp"
#include "tests/bench/store/filled_store.hpp"

namespace tenwide::bench {
namespace {

/// What the store's thread gathers at 40 results a second.
constexpr int kResultsTogether = 12;
/// As the hall sends them: a quarter of the games each second.
constexpr std::int64_t kCheckpointRounds = 4;
constexpr std::int64_t kCheckpointSeconds = 240;
constexpr std::uint32_t kNewEventBytes = 35;

struct StoreSettings {
  std::int64_t games = 1'000'000;
  std::int64_t players = 10'000;
  std::string mode = "all";
};

template <typename Request>
double mean_cpu_ms(FilledStore& filled, Request request) {
  const std::vector<store::Request> requests{std::move(request)};
  const CpuStopwatch stopwatch;
  for (int repeat = 0; repeat < kRepeats; ++repeat) filled.serve(requests);
  return stopwatch.seconds() * 1000 / kRepeats;
}

void measure_profiles(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes, std::int64_t games,
                      BenchResults& results) {
  const text::Name newcomer = filled.add_last_player(modes);
  double page = 0;
  double last_place = 0;
  for (const rules::SharedRuleset& mode : modes) {
    for (const pb::View view : {pb::VIEW_GAMES, pb::VIEW_PLAYERS}) {
      const auto page_ms = [&](store::TopPage part) {
        return mean_cpu_ms(filled, store::FindTop{.query = {mode, view}, .page = std::move(part)});
      };
      page = std::max(page, page_ms({.limit = 8, .offset = 1000}));
      last_place = std::max(last_place, page_ms({.limit = 8, .asker = {newcomer.key}}));
    }
  }
  const auto profile_ms = [&](const text::Name& name, std::int64_t before) {
    return mean_cpu_ms(
        filled,
        store::FindProfile{.player = {name.key}, .before = static_cast<std::uint64_t>(before), .limit = 20});
  };
  results.push_back(
      {"profile_cpu_ms", "Profile of the busiest player, CPU ms", profile_ms(filled.name(0), 0)});
  results.push_back(
      {"history_cpu_ms", "  a page of their oldest games", profile_ms(filled.name(0), games / 100)});
  results.push_back(
      {"last_profile_cpu_ms", "Profile of the last in every mode, CPU ms", profile_ms(newcomer, 0)});
  results.push_back({"page_cpu_ms", "Leaderboard from place 1,001, CPU ms", page});
  results.push_back({"last_page_cpu_ms", "  at the last player's own place", last_place});
}

double result_cpu_us(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes) {
  constexpr int kBatches = 100;
  const CpuStopwatch stopwatch;
  for (int batch = 0; batch < kBatches; ++batch) filled.serve(filled.results(kResultsTogether, modes));
  return stopwatch.seconds() * 1e6 / (kBatches * kResultsTogether);
}

double kib_written() {
  std::ifstream counts("/proc/self/io");
  std::string key;
  double bytes = 0;
  while (counts >> key >> bytes && key != "wchar:") {
  }
  return bytes / 1024;
}

void measure_checkpoints(FilledStore& filled, std::int64_t players, BenchResults& results) {
  std::vector<store::Progress> games;
  games.reserve(players);
  for (std::int64_t player = 0; player < players; ++player) {
    games.push_back({.game_id = filled.new_id(), .name = filled.name(player)});
  }
  const double kib_before = kib_written();
  double seconds = 0;
  for (std::int64_t second = 0; second < kCheckpointSeconds; ++second) {
    store::Checkpoint checkpoint;
    for (std::int64_t player = second % kCheckpointRounds; player < players; player += kCheckpointRounds) {
      store::Progress& game = games[player];
      game.time = second * 1000;
      game.events = {game.events.offset + static_cast<std::uint32_t>(game.events.bytes.size()),
                     std::string(kNewEventBytes, 'e')};
      checkpoint.games.push_back(game);
    }
    const std::vector<store::Request> requests{std::move(checkpoint)};
    const CpuStopwatch stopwatch;
    filled.serve(requests);
    seconds += stopwatch.seconds();
  }
  results.push_back({"checkpoint_cpu_ms", "Checkpoints of all players, CPU ms a second",
                     seconds * 1000 / kCheckpointSeconds});
  results.push_back(
      {"checkpoint_kib", "  KiB written a second", (kib_written() - kib_before) / kCheckpointSeconds});
}

BenchResults run_store(const StoreSettings& settings) {
  std::vector<rules::SharedRuleset> modes = modes::built_in().all();
  if (settings.mode != "all") modes = {test::mode(settings.mode)};
  FilledStore filled(settings.players);
  filled.claim_names();
  filled.add(settings.games / 10, modes);
  const double top_at_tenth = slowest_top_ms(filled, modes);
  const double rank_at_tenth = slowest_rank_ms(filled, modes);
  filled.add(settings.games - settings.games / 10, modes);
  BenchResults results{{"games", "Stored games", settings.games},
                       {"mode", "Mode", settings.mode},
                       {"top_ms", "Top 8 in the slowest view, ms", slowest_top_ms(filled, modes)},
                       {"top_ms_at_tenth", "  with a tenth of the games", top_at_tenth},
                       {"rank_ms", "Storing and ranking the worst game, ms", slowest_rank_ms(filled, modes)},
                       {"rank_ms_at_tenth", "  with a tenth of the games", rank_at_tenth},
                       {"result_cpu_us", "CPU for each result, microseconds", result_cpu_us(filled, modes)}};
  measure_profiles(filled, modes, settings.games, results);
  measure_checkpoints(filled, settings.players, results);
  return results;
}

}  // namespace

Benchmark store_benchmark() {
  const auto settings = std::make_shared<StoreSettings>();
  return {.name = "store",
          .summary =
              "Time leaderboards, ranks, profiles and checkpoints on a large database in a temporary folder",
          .example = "--games 1000000 --mode sprint",
          .options = {{"--games", "Games to store", Number{&settings->games, 100, 10'000'000}},
                      {"--players", "Names, and games under way", Number{&settings->players, 2, 100'000}},
                      {"--mode", "The mode of the games; `all` shares them out",
                       Word{&settings->mode, mode_choices()}}},
          .run = [settings] { return run_store(*settings); }};
}

}  // namespace tenwide::bench
