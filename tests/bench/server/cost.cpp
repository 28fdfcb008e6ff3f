#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "tests/bench/server/benchmarks.hpp"
#include "tests/bench/server/client_pool.hpp"
#include "tests/bench/server/floor.hpp"
#include "tests/bench/server/series.hpp"

namespace tenwide::bench {
namespace {

struct Load {
  std::int64_t players = 1000;
  std::int64_t spectators = 0;
  std::int64_t seconds = 5;
  std::int64_t turns = 5;
  bool tls = false;
  bool saturate = false;
};

struct RunResult {
  Measurement paced;
  Measurement saturated;
  double kib_per_client = 0;

  [[nodiscard]] double micros_per_input() const { return paced.cpu_seconds * 1e6 / paced.inputs; }
  [[nodiscard]] double micros_per_watched_frame() const {
    return paced.cpu_seconds * 1e6 / paced.watched_frames;
  }
  /// For each second of its own CPU: one core of clients cannot quite keep a bare loop busy, and counting
  /// by the clock would make the floor look lower than it is.
  [[nodiscard]] double most_inputs_per_second() const { return saturated.answered / saturated.cpu_seconds; }
};

RunResult drive(pid_t process, const Target& target, const Load& load) {
  const double idle_kib = resident_kib_of(process);
  const auto seconds = static_cast<double>(load.seconds);
  ClientPool pool(target);
  if (load.spectators > 0) pool.add_many(1, [](std::int64_t) { return Role{.name = "star"}; });
  pool.add_many(load.spectators,
                [](std::int64_t) { return Role{.kind = Role::Kind::Spectator, .subject = "star"}; });
  pool.add_players(load.players);
  pool.run(Pace::Human, std::min(2.0, seconds / 2));
  RunResult turn{.paced = pool.measure(process, Pace::Human, seconds)};
  turn.kib_per_client = (resident_kib_of(process) - idle_kib) / static_cast<double>(pool.clients().size());
  if (load.saturate) {
    pool.run(Pace::Saturating, 0.3);
    turn.saturated = pool.measure(process, Pace::Saturating, std::min(2.0, seconds / 2));
  }
  return turn;
}

/// A new server, and then a floor that imitates the traffic which that server made.
std::pair<RunResult, RunResult> server_then_floor(const Load& load) {
  const test::TempFolder data;
  auto server = start_server(data.path());
  const RunResult real = drive(server->pid(), {server->port(), load.tls}, load);
  server.reset();

  const Measurement& seen = real.paced;
  const double player_ms =
      1000 * seen.seconds * static_cast<double>(load.players + (load.spectators > 0 ? 1 : 0));
  const TrafficShape shape{
      static_cast<std::size_t>(std::lround(seen.own_bytes / std::max(1.0, seen.own_frames))),
      static_cast<std::size_t>(std::lround(seen.watched_bytes / std::max(1.0, seen.watched_frames))),
      std::lround(player_ms / std::max(1.0, seen.gravity_frames))};
  const Floor floor(shape);
  return {real, drive(floor.pid(), {floor.port(), false, true, shape.gravity_interval_ms}, load)};
}

void add_on_time_shares(Series& series, const RunResult& server, const RunResult& floor) {
  series.add("on_time_share", "Gravity steps within 100 ms", server.paced.on_time_share());
  series.add("floor_on_time_share", "Floor's steps within 100 ms", floor.paced.on_time_share());
}

void add_saturation(Series& series, const RunResult& server, const RunResult& floor) {
  const auto by_clock = [](const RunResult& turn) {
    return turn.saturated.answered / turn.saturated.seconds;
  };
  series.add("saturation_inputs", "Flat out: server inputs a CPU second", server.most_inputs_per_second());
  series.add("floor_saturation_inputs", "Flat out: floor inputs a CPU second",
             floor.most_inputs_per_second());
  series.add("saturation_ratio", "Flat out: server over floor",
             server.most_inputs_per_second() / floor.most_inputs_per_second());
  series.add("saturation_inputs_by_clock", "Flat out: server inputs a second", by_clock(server));
  series.add("floor_saturation_inputs_by_clock", "Flat out: floor inputs a second", by_clock(floor));
  series.add("saturation_ratio_by_clock", "Flat out: server over floor, by the clock",
             by_clock(server) / by_clock(floor));
  series.add("saturation_games_per_second", "Flat out: games saved a second",
             server.saturated.games_saved / server.saturated.seconds);
}

BenchResults measure_server(const Load& load) {
  Series series;
  for (std::int64_t turn = 0; turn < load.turns; ++turn) {
    const auto [server, floor] = server_then_floor(load);
    const Measurement& paced = server.paced;
    series.add("us_per_input", "Server CPU for each input, us", server.micros_per_input());
    series.add("floor_us_per_input", "Floor CPU for each input, us", floor.micros_per_input());
    series.add("cpu_ratio", "CPU, server over floor", server.micros_per_input() / floor.micros_per_input());
    series.add("core_share", "Share of the server's core in use", paced.core_share());
    add_on_time_shares(series, server, floor);
    series.add("inputs_per_second", "Inputs answered a second", paced.answered / paced.seconds);
    series.add("games_saved_per_second", "Games saved a second", paced.games_saved / paced.seconds);
    series.add("kib_per_player", "Server memory for each player, KiB", server.kib_per_client);
    series.add("snapshot_bytes", "Mean snapshot with its framing, bytes", paced.own_bytes / paced.own_frames);
    add_saturation(series, server, floor);
  }
  return series.results();
}

BenchResults measure_scale(const Load& most) {
  Series series;
  for (std::int64_t turn = 0; turn < most.turns; ++turn) {
    for (const std::int64_t tenths : {1, 2, 5, 10}) {
      Load load = most;
      load.players = most.players * tenths / 10;
      const auto [server, floor] = server_then_floor(load);
      const auto add = [&](std::string_view key, std::string_view label, double value) {
        series.add(fmt::format("{}_at_{}", key, load.players),
                   fmt::format("{} players: {}", load.players, label), value);
      };
      add("us_per_input", "CPU for each input, us", server.micros_per_input());
      add("cpu_ratio", "CPU, server over floor", server.micros_per_input() / floor.micros_per_input());
      add("kib_per_player", "memory for each, KiB", server.kib_per_client);
    }
  }
  return series.results();
}

BenchResults measure_fanout(const Load& load) {
  Series series;
  for (std::int64_t turn = 0; turn < load.turns; ++turn) {
    const auto [server, floor] = server_then_floor(load);
    series.add("us_per_frame", "Server CPU for each frame, us", server.micros_per_watched_frame());
    series.add("floor_us_per_frame", "Floor CPU for each frame, us", floor.micros_per_watched_frame());
    series.add("cpu_ratio", "CPU, server over floor",
               server.micros_per_watched_frame() / floor.micros_per_watched_frame());
    series.add("frames_per_second", "Frames to spectators a second",
               server.paced.watched_frames / server.paced.seconds);
    series.add("floor_frames_per_second", "Floor's frames a second",
               floor.paced.watched_frames / floor.paced.seconds);
    add_on_time_shares(series, server, floor);
    series.add("kib_per_connection", "Server memory for each connection, KiB", server.kib_per_client);
  }
  return series.results();
}

Benchmark against_floor(Benchmark benchmark, const Load& defaults, BenchResults (*measure)(const Load&)) {
  const auto load = std::make_shared<Load>(defaults);
  benchmark.options = {{"--players", "Classic games played at once", Number{&load->players, 10, 25'000}},
                       {"--seconds", "Measured in each turn", Number{&load->seconds, 1, 600}},
                       {"--turns", "Of the server and of the floor", Number{&load->turns, 1, 99}},
                       {"--tls", "Use TLS to the server; the floor has none", &load->tls}};
  if (load->spectators > 0) {
    benchmark.options.push_back({"--spectators", "Of one more game", Number{&load->spectators, 1, 25'000}});
  }
  benchmark.run = [load, measure] { return measure(*load); };
  return benchmark;
}

}  // namespace

std::vector<Benchmark> cost_benchmarks() {
  return {
      against_floor(
          {"server", "The server's cost for each input, against a bare epoll loop", "--players 1000"},
          {.saturate = true}, measure_server),
      against_floor({"scale", "The same at a tenth, a fifth, half and all of the players", "--players 5000"},
                    {.players = 5000, .seconds = 3, .turns = 3}, measure_scale),
      against_floor({"fanout", "The cost of each frame to a large audience", "--spectators 5000"},
                    {.players = 100, .spectators = 5000}, measure_fanout)};
}

}  // namespace tenwide::bench
