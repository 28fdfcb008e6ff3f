#include <fmt/format.h>

#include <future>
#include <memory>

#include "common/bot/bot.hpp"
#include "server/hall/saved_game.hpp"
#include "server/store/store.hpp"
#include "tests/bench/server/benchmarks.hpp"
#include "tests/bench/server/client_pool.hpp"
#include "tests/bench/server/series.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::bench {
namespace {

struct RestartOptions {
  std::int64_t players = 5000;
  std::int64_t minutes = 60;
  std::int64_t others = 500;
  std::int64_t turns = 5;
};

double seconds_after(Micros start) {
  return static_cast<double>(micros_now() - start) / kMicrosInSecond;
}

/// One game of classic at two pieces a second, in checkpoints that each fill one of the journal's chunks.
std::vector<store::Progress> checkpoints_of_one_game(Millis duration) {
  constexpr std::size_t kChunkBytes = 500;
  const rules::SharedRuleset ruleset = test::mode("classic");
  const rules::Seed seed{1, 2};
  rules::Match match(ruleset, seed, 1);
  hall::EventLog log;
  std::vector<store::Progress> checkpoints;
  for (Millis piece_at = 0; piece_at < duration; piece_at += 500) {
    const auto move = bot::choose_move(bot::Level::Expert, match.board(0));
    if (!move) throw std::runtime_error("the expert has lost the game that was to be stored");
    Millis time = piece_at;
    for (const rules::Action action : move->actions) {
      time += 499 / std::ssize(move->actions);
      match.advance(0, time, time);
      match.apply(0, action, time, rules::Keying::Press);
    }
    for (const rules::SeatEvent& logged : match.events()) log.append(logged.event);
    match.forget_events();
    if (log.unstored().bytes.size() < kChunkBytes && piece_at + 500 < duration) continue;
    checkpoints.push_back({.mode = ruleset->id,
                           .seed = seed,
                           .time = time,
                           .events = log.unstored(),
                           .state = hall::state_of(match, log)});
    log.stored_up_to(log.size());
  }
  return checkpoints;
}

void store_old_games(const std::filesystem::path& data, const RestartOptions& options) {
  store::Store store(data);
  std::vector<store::Request> claims;
  for (std::int64_t player = 0; player < options.players; ++player) {
    const pb::Hello hello = test::hello_message(fmt::format("player {}", player)).hello();
    claims.emplace_back(store::Claim{.name = *text::parse_name(hello.name()), .secret = hello.secret()});
  }
  store.serve_all(claims);
  for (store::Progress& progress : checkpoints_of_one_game(options.minutes * kMinute)) {
    store::Checkpoint checkpoint;
    for (std::int64_t player = 0; player < options.players; ++player) {
      progress.game_id = fmt::format("{:024x}", static_cast<std::uint64_t>(player) * 0x9E3779B97F4A7C15U);
      progress.name = std::get<store::Claim>(claims[player]).name;
      checkpoint.games.push_back(progress);
    }
    store.serve(checkpoint);
  }
  if (store.failing()) throw std::runtime_error("the database cannot be written");
}

BenchResults measure_restart(const RestartOptions& options) {
  const test::TempFolder data;
  store_old_games(data.path(), options);
  Series series;
  auto server = start_server(data.path());
  for (std::int64_t turn = 0; turn < options.turns; ++turn) {
    const Micros start = micros_now();
    if (server->stop() != 0) throw std::runtime_error("the server did not stop cleanly: " + server->errors());
    server = start_server(data.path());
    series.add("restart_seconds", "From SIGTERM to listening again, s", seconds_after(start));
  }
  BenchResults results = series.results();
  results.push_back({"games", "Games that wait for their players",
                     static_cast<std::int64_t>(test::metric(server->port(), "tenwide_waiting_games"))});
  results.push_back({"lines", "Lines in one of them",
                     std::int64_t{test::RawClient(server->port()).hello("player 0").resumable().lines()}});
  results.push_back(
      {"database_mib", "Database, MiB",
       static_cast<double>(std::filesystem::file_size(data / store::kDatabaseName)) / (1 << 20)});
  return results;
}

/// The crowd has a thread of its own, so that its share of the handshakes does not hold up the others'
/// clocks.
void add_reconnect_turn(Series& series, const RestartOptions& options) {
  const test::TempFolder data;
  const auto server = start_server(data.path());
  give_second_core(server->pid());
  const auto connect_crowd = [&] {
    auto crowd = std::make_unique<ClientPool>(Target{server->port(), true});
    for (std::int64_t player = 0; player < options.players; ++player) {
      crowd->add({.name = fmt::format("returner {}", player)}, true);
      // Real clients do not wait for each other before they answer the server.
      crowd->poll(0);
    }
    crowd->run_until(&Client::ready);
    return crowd;
  };
  connect_crowd();
  ClientPool others({server->port(), true});
  others.add_players(options.others);
  others.run(Pace::Human, 1);

  const Micros start = micros_now();
  auto crowd = std::async(std::launch::async, connect_crowd);
  double steps = 0;
  double on_time = 0;
  do {
    const Measurement seen = others.measure(server->pid(), Pace::Human, 0.25);
    steps += seen.steps;
    on_time += seen.steps_on_time;
  } while (crowd.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  series.add("reconnect_seconds", "Until all are back in their games, s", seconds_after(start));
  crowd.get();
  series.add("on_time_share", "The others' gravity steps within 100 ms meanwhile",
             on_time / std::max(1.0, steps));
  series.add("steps", "Those steps", steps);
}

BenchResults measure_reconnect(const RestartOptions& options) {
  Series series;
  for (std::int64_t turn = 0; turn < options.turns; ++turn) add_reconnect_turn(series, options);
  return series.results();
}

}  // namespace

std::vector<Benchmark> restart_benchmarks() {
  const auto options = std::make_shared<RestartOptions>();
  const Option players{"--players", "With a game each", Number{&options->players, 1, 15'000}};
  const Option turns{"--turns", "Times to measure", Number{&options->turns, 1, 99}};
  return {{"restart",
           "A restart with many long games under way",
           "--players 5000 --minutes 60",
           {players,
            {"--minutes", "For which each game has been played", Number{&options->minutes, 1, 600}},
            turns},
           [options] { return measure_restart(*options); }},
          {"reconnect",
           "Games while a crowd reconnects with TLS, given a second core",
           "--players 5000",
           {players, {"--others", "Who play meanwhile", Number{&options->others, 1, 4000}}, turns},
           [options] { return measure_reconnect(*options); }}};
}

}  // namespace tenwide::bench
