#include "server/store/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <memory>
#include <random>
#include <stdexcept>

#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/bench/store/benchmarks.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::bench {
namespace {

constexpr std::int64_t kFillBatch = 5000;
constexpr int kRepeats = 51;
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

/// A real store in a temporary folder, with claimed names and made-up results.
class FilledStore {
 public:
  explicit FilledStore(std::int64_t players) {
    std::vector<store::Request> claims;
    for (std::int64_t player = 0; player < players; ++player) {
      names_.push_back(*text::parse_name(fmt::format("player{}", player)));
      claims.emplace_back(store::Claim{.name = names_.back(), .secret = "secret"});
    }
    serve(claims);
  }

  [[nodiscard]] const text::Name& name(std::size_t player) const { return names_[player % names_.size()]; }
  std::string new_id() { return fmt::format("{:016x}{:08x}", random_(), random_() >> 32); }

  std::vector<store::StoreResponse> serve(const std::vector<store::Request>& requests) {
    std::vector<store::StoreResponse> answers = store_.serve_all(requests);
    if (store_.failing()) throw std::runtime_error("the database cannot be written");
    return answers;
  }

  /// One player has a tenth of the games, and classic's scores are mostly ties.
  store::Record any_result(const rules::SharedRuleset& mode) {
    store::Record record{.ranked = mode != test::mode("versus"), .rated = mode == test::mode("versus")};
    replay::set_ruleset(record.replay, *mode);
    record.replay.set_game_id(new_id());
    record.replay.set_finished_at_ms(++clock_);
    const std::size_t player = random_() % 10 == 0 ? 0 : random_() % names_.size();
    const bool bot = record.ranked && random_() % 20 == 0;
    for (std::uint32_t place = 1; place <= (record.rated ? 2U : 1U); ++place) {
      pb::ReplaySeat& seat = *record.replay.add_seats();
      seat.set_events(std::string(100, 'e'));
      pb::Standing& standing = *seat.mutable_standing();
      standing.set_name(name(player + (place - 1) * (1 + random_() % (names_.size() - 1))).shown);
      standing.set_bot(bot);
      standing.set_place(place);
      standing.set_ending(pb::ENDING_GOAL);
      standing.set_score(mode == test::mode("classic") ? 2000 / (1 + random_() % 4000)
                                                       : random_() % 1'000'000);
      standing.set_time_ms(20'000 + random_() % 580'000);
    }
    return record;
  }

  store::Record worst_result(const rules::SharedRuleset& mode) {
    store::Record record = any_result(mode);
    pb::Standing& standing = *record.replay.mutable_seats(0)->mutable_standing();
    standing.set_bot(false);
    standing.set_score(0);
    standing.set_time_ms(600'000);
    return record;
  }

  std::vector<store::Request> results(std::int64_t count, const std::vector<rules::SharedRuleset>& modes) {
    std::vector<store::Request> records;
    records.reserve(count);
    for (std::int64_t at = 0; at < count; ++at) records.emplace_back(any_result(modes[at % modes.size()]));
    return records;
  }

  void add(std::int64_t games, const std::vector<rules::SharedRuleset>& modes) {
    for (; games > 0; games -= kFillBatch) serve(results(std::min(games, kFillBatch), modes));
  }

 private:
  test::TempFolder folder_;
  store::Store store_{folder_.path()};
  std::vector<text::Name> names_;
  std::mt19937_64 random_{1};
  std::int64_t clock_ = 0;
};

template <typename Make>
double median_ms(FilledStore& filled, const Make& make_request) {
  std::vector<double> times;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const std::vector<store::Request> requests{make_request()};
    const auto start = std::chrono::steady_clock::now();
    filled.serve(requests);
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double slowest_top_ms(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes) {
  double slowest = 0;
  for (const rules::SharedRuleset& mode : modes) {
    for (const store::TopQuery& query :
         {store::TopQuery{mode, pb::VIEW_GAMES}, store::TopQuery{mode, pb::VIEW_PLAYERS},
          store::TopQuery{mode, pb::VIEW_BOTS}, store::TopQuery{mode, pb::VIEW_GAMES, filled.name(0).key}}) {
      slowest = std::max(slowest, median_ms(filled, [&] { return store::FindTop{.query = query}; }));
    }
  }
  return slowest;
}

template <typename Request>
double mean_cpu_ms(FilledStore& filled, Request request) {
  const std::vector<store::Request> requests{std::move(request)};
  const CpuStopwatch stopwatch;
  for (int repeat = 0; repeat < kRepeats; ++repeat) filled.serve(requests);
  return stopwatch.seconds() * 1000 / kRepeats;
}

/// `newcomer` has only the worst game of each mode, so every tie with it must be counted to find their place.
void measure_profiles(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes, std::int64_t games,
                      BenchResults& results) {
  const text::Name newcomer = *text::parse_name("newcomer");
  filled.serve({store::Claim{.name = newcomer, .secret = "secret"}});
  double page = 0;
  double last_place = 0;
  for (const rules::SharedRuleset& mode : modes) {
    store::Record worst = filled.worst_result(mode);
    worst.replay.mutable_seats(0)->mutable_standing()->set_name(newcomer.shown);
    filled.serve({std::move(worst)});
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

double slowest_rank_ms(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes) {
  double slowest = 0;
  for (const rules::SharedRuleset& mode : modes) {
    slowest = std::max(slowest, median_ms(filled, [&] { return filled.worst_result(mode); }));
  }
  return slowest;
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
  std::vector<std::string> keys{"all"};
  for (const rules::SharedRuleset& mode : modes::built_in().current()) keys.push_back(mode->id.key);
  return {
      .name = "store",
      .summary =
          "Time leaderboards, ranks, profiles and checkpoints on a large database in a temporary folder",
      .example = "--games 1000000 --mode sprint",
      .options = {{"--games", "Games to store", Number{&settings->games, 100, 10'000'000}},
                  {"--players", "Names, and games under way", Number{&settings->players, 2, 100'000}},
                  {"--mode", "The mode of the games; `all` shares them out", Word{&settings->mode, keys}}},
      .run = [settings] { return run_store(*settings); }};
}

}  // namespace tenwide::bench
