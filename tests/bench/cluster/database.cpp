#include <unistd.h>

#include <fstream>
#include <future>

#include "tests/bench/cluster/benchmarks.hpp"
#include "tests/bench/cluster/distant_database.hpp"
#include "tests/bench/server/series.hpp"
#include "tests/bench/store/filled_store.hpp"

namespace tenwide::bench {
namespace {

constexpr int kManyNodes = 4;

struct DatabaseOptions {
  std::int64_t players = 10'000;
  std::string mode = "all";
  std::int64_t games = 1'000'000;
  std::int64_t batch = 12;
  std::int64_t round_trip = 500;
  std::int64_t seconds = 5;
  std::int64_t turns = 3;
  bool full = false;

  [[nodiscard]] std::vector<rules::SharedRuleset> modes() const {
    return mode == "all" ? modes::built_in().all() : std::vector{test::mode(mode)};
  }
};

/// Each node's store writes one batch after another. Returns how many results they stored.
double store_for(std::span<const std::unique_ptr<FilledStore>> nodes, const DatabaseOptions& options) {
  const Micros end = micros_now() + options.seconds * kMicrosInSecond;
  std::vector<std::future<std::int64_t>> counts;
  for (const auto& node : nodes) {
    counts.push_back(std::async(std::launch::async, [&] {
      std::int64_t stored = 0;
      while (micros_now() < end) {
        for (const store::StoreResponse& answer :
             node->serve(node->results(options.batch, options.modes()))) {
          const auto* const recorded = std::get_if<store::Recorded>(&answer);
          if (recorded != nullptr && recorded->stored) ++stored;
        }
      }
      return stored;
    }));
  }
  std::int64_t all = 0;
  for (std::future<std::int64_t>& count : counts) all += count.get();
  return static_cast<double>(all);
}

BenchResults measure_results(const DatabaseOptions& options) {
  const test::PrivatePostgres postgres(kUsualSettings);
  store::make_database(postgres.url());
  const DistantDatabase distant(postgres, options.round_trip);
  FilledStore(options.players, postgres.url()).claim_names();
  std::atomic<std::int64_t> conflicts = 0;
  std::vector<std::unique_ptr<FilledStore>> nodes;
  for (int node = 1; node <= kManyNodes; ++node) {
    store::Options own{.node = node, .log = [&](std::string_view line) {
                         conflicts += line.starts_with("writing again") ? 1 : 0;
                       }};
    if (options.full) own.retention = {.replay_mib = 0, .old_results = 0};
    nodes.emplace_back(std::make_unique<FilledStore>(options.players, distant.url(), own))->has_star = false;
  }

  Series series;
  for (std::int64_t turn = 0; turn < options.turns; ++turn) {
    std::vector<double> rates;
    for (const std::size_t count : {1, kManyNodes}) {
      const Micros start = micros_now();
      const std::int64_t round_trips = distant.round_trips();
      const double database_cpu = family_cpu_seconds_of(postgres.pid());
      const double own_cpu = cpu_seconds_of(::getpid());
      const double stored = store_for(std::span(nodes).first(count), options);
      const double seconds = static_cast<double>(micros_now() - start) / kMicrosInSecond;
      const double database_used = family_cpu_seconds_of(postgres.pid()) - database_cpu;
      const std::string of = fmt::format("_{}", count);
      series.add("results_per_second" + of, fmt::format("Results a second, nodes: {}", count),
                 rates.emplace_back(stored / seconds));
      series.add("cores" + of, "  cores in use, by all",
                 (database_used + cpu_seconds_of(::getpid()) - own_cpu) / seconds);
      if (count > 1) continue;
      series.add("round_trips_per_result", "  round trips for each result",
                 static_cast<double>(distant.round_trips() - round_trips) / stored);
      series.add("database_us_per_result", "  the database's CPU for each, us", database_used * 1e6 / stored);
    }
    series.add("four_vs_one", "Four nodes, over one", rates.back() / rates.front());
  }
  BenchResults results = series.results();
  results.push_back({"deadlocks", "Deadlocks and other conflicts", conflicts.load()});
  return results;
}

BenchResults measure_top(const DatabaseOptions& options) {
  const test::PrivatePostgres postgres(kUsualSettings);
  FilledStore filled(options.players);
  filled.claim_names();
  filled.add(options.games, options.modes());
  const Micros start = micros_now();
  filled.move_to_postgres(postgres.url());
  const double migration_seconds = static_cast<double>(micros_now() - start) / kMicrosInSecond;
  // As autovacuum and the checkpointer soon would.
  for (const char* upkeep : {"VACUUM", "CHECKPOINT"}) test::run_postgres_sql(postgres.url(), upkeep);
  const double bytes =
      std::stod(test::run_postgres_sql(postgres.url(), "SELECT pg_database_size('postgres')"));
  double page_ms = 0;
  double last_place_ms = 0;
  const text::Name newcomer = filled.add_last_player(options.modes());
  for (const rules::SharedRuleset& mode : options.modes()) {
    const store::FindTop own_page{.query = {mode},
                                  .page = store::TopPage{.limit = 8, .asker = {newcomer.key}}};
    const store::FindTop page{.query = {mode}, .page = store::TopPage{.limit = 8, .offset = 1000}};
    page_ms = std::max(page_ms, median_ms(filled, [&] { return store::FindTop(page); }));
    last_place_ms = std::max(last_place_ms, median_ms(filled, [&] { return store::FindTop(own_page); }));
  }
  return {{"games", "Stored games", options.games},
          {"top_ms", "Top 8 in the slowest view, ms", slowest_top_ms(filled, options.modes())},
          {"rank_ms", "Storing and ranking the worst game, ms", slowest_rank_ms(filled, options.modes())},
          {"page_ms", "A leaderboard from place 1,001, ms", page_ms},
          {"last_page_ms", "The page with the last player's own place, ms", last_place_ms},
          {"bytes_per_game", "Size of the database for each game, bytes",
           bytes / static_cast<double>(options.games)},
          {"migration_seconds", "Migrating them from SQLite, s", migration_seconds}};
}

}  // namespace

double family_cpu_seconds_of(pid_t process) {
  double seconds = cpu_seconds_of(process);
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", process));
  for (pid_t child = 0; children >> child;) {
    try {
      seconds += cpu_seconds_of(child);
    } catch (const std::runtime_error&) {
      continue;  // It has just ended.
    }
  }
  return seconds;
}

std::vector<Benchmark> database_benchmarks() {
  const auto options = std::make_shared<DatabaseOptions>();
  const Option players{"--players", "Names", Number{&options->players, 2, 100'000}};
  const Option mode{"--mode", "The mode of the games; `all` shares them out",
                    Word{&options->mode, mode_choices()}};
  return {{"node-results",
           "How many results one node and four store in a PostgreSQL that is some way off",
           "--batch 1",
           {players,
            mode,
            {"--batch", "Results in each transaction", Number{&options->batch, 1, 1000}},
            {"--round-trip", "To the database and back, in microseconds",
             Number{&options->round_trip, 0, 100'000}},
            {"--full", "Have retention drop what it can after each batch", &options->full},
            {"--seconds", "Of each turn", Number{&options->seconds, 1, 3600}},
            {"--turns", "For each number of nodes", Number{&options->turns, 1, 99}}},
           [options] { return measure_results(*options); }},
          {"node-top",
           "Time the top 8 and a rank in a large PostgreSQL database, which is migrated from SQLite",
           "--games 1000000 --mode marathon",
           {players, mode, {"--games", "Games to store", Number{&options->games, 100, 10'000'000}}},
           [options] { return measure_top(*options); }}};
}

}  // namespace tenwide::bench
