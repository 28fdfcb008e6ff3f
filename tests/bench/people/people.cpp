#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "tests/bench/people/benchmarks.hpp"
#include "tests/bench/people/busy_server.hpp"
#include "tests/bench/server/series.hpp"

namespace tenwide::bench {
namespace {

constexpr double kShareToBeOnTime = 0.99;

struct PeopleOptions {
  std::int64_t players = 1000;
  std::int64_t most_players = 18'000;
  std::int64_t seconds = 10;
  std::int64_t turns = 5;
  bool websocket = false;
  std::string baseline;
};

double percentile_ms(std::vector<Micros> times, double share) {
  if (times.empty()) return 0;
  const auto place =
      times.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(times.size() - 1));
  std::ranges::nth_element(times, place);
  return static_cast<double>(*place) / 1000;
}

std::unique_ptr<BusyServer> busy_server(const PeopleOptions& options, bool baseline) {
  if (baseline)
    return std::make_unique<BusyServer>(
        BusyServer::Options{.program = options.baseline, .release_one = true});
  return std::make_unique<BusyServer>(BusyServer::Options{.websocket = options.websocket});
}

PeopleTurn add_turn(Series& series, const PeopleOptions& options, bool baseline) {
  const auto server = busy_server(options, baseline);
  server->grow_to(options.players);
  const PeopleTurn turn = server->measure(static_cast<double>(options.seconds));
  const auto add = [&](const std::string& key, const std::string& label, double value) {
    series.add(baseline ? "baseline_" + key : key, baseline ? "Baseline: " + label : label, value);
  };
  add("us_per_player_second", "Server CPU for a player, us a second", turn.micros_each);
  add("on_time_share", "Drops answered within 100 ms", turn.on_time_share());
  add("drop_p99_ms", "From a drop to its answer, 99th percentile, ms",
      percentile_ms(turn.preview_times, 0.99));
  add("ack_p50_ms", "From any input to its acknowledgement, median, ms", percentile_ms(turn.ack_times, 0.5));
  add("ack_p99_ms", "The same, 99th percentile, ms", percentile_ms(turn.ack_times, 0.99));
  add("pieces_per_second", "Pieces a second", turn.pieces() / turn.player_seconds);
  add("keys_per_piece", "Keys a piece", turn.keys / std::max(1.0, turn.pieces()));
  add("inputs_per_piece", "The same with repeats", turn.inputs / std::max(1.0, turn.pieces()));
  add("client_writes_per_second", "Writes by a client a second", turn.writes / turn.player_seconds);
  add("server_writes_per_second", "Writes by the server a second, for a player",
      turn.server_writes / turn.player_seconds);
  add("sent_bytes_per_second", "Bytes in them", turn.sent_bytes / turn.player_seconds);
  add("games_per_minute", "Games that a player ends a minute", 60 * turn.games_ended / turn.player_seconds);
  add("kib_per_player", "Server memory for a player, KiB", server->kib_each());
  return turn;
}

struct Capacity {
  std::int64_t players = 0;
  PeopleTurn worst;
};

/// Lets the crowd grow in steps, for as long as every turn is on time.
Capacity find_capacity(const PeopleOptions& options, bool baseline, const PeopleTurn& at_first) {
  constexpr double kStep = 1.05;
  const double seconds = std::min(3.0, static_cast<double>(options.seconds));
  // A busy loop needs less for each player than an idle one, so this is still short of the limit.
  double players =
      static_cast<double>(options.players) / std::max(at_first.server_share, at_first.driver_share);
  Capacity held;
  for (auto server = busy_server(options, baseline); held.players < options.most_players && players >= 1;) {
    Capacity tried{std::min<std::int64_t>(options.most_players, std::llround(players))};
    try {
      server->grow_to(tried.players);
      for (std::int64_t turn = 0;
           turn < options.turns && (turn == 0 || tried.worst.on_time_share() >= kShareToBeOnTime); ++turn) {
        PeopleTurn measured = server->measure(seconds);
        if (turn == 0 || measured.on_time_share() < tried.worst.on_time_share())
          tried.worst = std::move(measured);
      }
    } catch (const std::runtime_error& error) {
      fmt::print(stderr, "{}\n", error.what());
      tried.worst = {};
    }
    fmt::print(stderr,
               "{}{} players: {:.2f}% on time in the worst turn; server {:.0f}% busy, driver {:.0f}%\n",
               baseline ? "baseline, " : "", tried.players, 100 * tried.worst.on_time_share(),
               100 * tried.worst.server_share, 100 * tried.worst.driver_share);
    if (tried.worst.on_time_share() >= kShareToBeOnTime) {
      held = std::move(tried);
      players *= kStep;
    } else if (held.players == 0 && tried.players > options.players) {
      server.reset();
      server = busy_server(options, baseline);
      players = static_cast<double>(tried.players) * 0.8;
    } else {
      break;
    }
  }
  return held;
}

void add_capacity(BenchResults& results, const Capacity& capacity, const std::string& key,
                  const std::string& label) {
  results.push_back(
      {key + "players_per_core", label + "Players held, 99% on time in every turn", capacity.players});
  results.push_back({key + "core_share_at_most_players", "  share of the server's core then in use",
                     capacity.worst.server_share});
  results.push_back(
      {key + "driver_share_at_most_players", "  and of the driver's", capacity.worst.driver_share});
}

BenchResults measure_people(const PeopleOptions& options) {
  const bool compare = !options.baseline.empty();
  if (compare && ::access(options.baseline.c_str(), X_OK) != 0)
    throw std::invalid_argument("--baseline must be the path of a tenwide-server program");
  Series series;
  PeopleTurn own;
  PeopleTurn baseline;
  for (std::int64_t turn = 0; turn < options.turns; ++turn) {
    own = add_turn(series, options, false);
    if (!compare) continue;
    baseline = add_turn(series, options, true);
    series.add("cpu_vs_baseline", "Server CPU, over the baseline's", own.micros_each / baseline.micros_each);
  }
  BenchResults results = series.results();
  if (options.most_players == 0) return results;
  const Capacity held = find_capacity(options, false, own);
  add_capacity(results, held, "", "");
  if (!compare) return results;
  const Capacity held_by_baseline = find_capacity(options, true, baseline);
  add_capacity(results, held_by_baseline, "baseline_", "Baseline: ");
  if (held_by_baseline.players > 0) {
    results.push_back({"players_vs_baseline", "Players held, over the baseline's",
                       static_cast<double>(held.players) / static_cast<double>(held_by_baseline.players)});
  }
  return results;
}

}  // namespace

Benchmark people_benchmark() {
  const auto options = std::make_shared<PeopleOptions>();
  return {"people",
          "What a real player costs, with the shipped client code and TLS",
          "--baseline old/bin/tenwide-server",
          {{"--players", "Playing while the cost is measured", Number{&options->players, 2, 18'000}},
           {"--most-players", "Where the search for the most players stops; 0 skips it",
            Number{&options->most_players, 0, 18'000}},
           {"--seconds", "Of each turn", Number{&options->seconds, 1, 3600}},
           {"--turns", "For each server", Number{&options->turns, 1, 99}},
           {"--websocket", "Play as browsers do; the baseline still has plain TLS", &options->websocket},
           {"--baseline", "The tenwide-server of release 1.0, to be given the same play in turns",
            Word{&options->baseline}}},
          [options] { return measure_people(*options); }};
}

}  // namespace tenwide::bench
