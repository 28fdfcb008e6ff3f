#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>
#include <map>
#include <memory>

#include "tests/bench/server/benchmarks.hpp"
#include "tests/bench/server/crowd.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::bench {
namespace {

struct Trial {
  std::int64_t players = 0;
  std::int64_t seconds = 0;
  std::int64_t rooms = 0;
  std::int64_t peers = 0;
  std::int64_t churn = 0;
  bool tls = false;
};

/// A server on a folder of its own, and clients for it.
struct Stage {
  explicit Stage(bool tls) : crowd({server->port(), tls}) {}

  [[nodiscard]] double resident_kib() const { return resident_kib_of(server->pid()); }
  Stretch measure(Pace pace, double seconds) { return crowd.measure(server->pid(), pace, seconds); }

  test::TempFolder data;
  std::unique_ptr<test::ServerProcess> server = start_server(data.path());
  Crowd crowd;
};

Figures measure_rooms(const Trial& trial) {
  Stage stage(trial.tls);
  stage.crowd.gather(trial.rooms * trial.players, [&](std::int64_t number) {
    return Role{Role::Kind::RoomPlayer, fmt::format("player {}", number),
                fmt::format("room {}", number % trial.rooms)};
  });
  for (const auto& client : stage.crowd.clients()) client->get_ready();
  stage.crowd.run_until(&Client::playing);
  const Stretch run = stage.measure(Pace::Human, static_cast<double>(trial.seconds));
  const auto players = static_cast<double>(stage.crowd.clients().size());
  return {{"on_time_share", "Gravity steps within 100 ms", run.on_time_share()},
          {"steps", "Gravity steps", static_cast<std::int64_t>(run.steps)},
          {"inputs_per_second", "Inputs answered a second", run.answered / run.seconds},
          {"core_share", "Share of the server's core in use", run.core_share()},
          {"kib_per_second", "Sent to each player, KiB a second",
           (run.own_bytes + run.watched_bytes) / 1024 / players / run.seconds},
          {"resident_mib", "Server memory, MiB", stage.resident_kib() / 1024}};
}

Figures measure_resume(const Trial& trial) {
  const auto seconds_since = [](Micros start) {
    return static_cast<double>(micros_now() - start) / kMicrosInSecond;
  };
  const test::TempFolder data;
  std::map<std::string, Client::Position> positions;
  auto server = start_server(data.path());
  Micros start = 0;
  {
    Crowd crowd({server->port(), trial.tls});
    crowd.gather(trial.players,
                 [](std::int64_t number) { return Role{.name = fmt::format("player {}", number)}; });
    crowd.run(Pace::Human, static_cast<double>(trial.seconds));
    crowd.run_until(&Client::answered);
    crowd.allow_closing();
    start = micros_now();
    server->signal(SIGTERM);
    crowd.run_until([](const Client& client) { return client.line().closed(); });
    for (const auto& client : crowd.clients()) positions[client->role().name] = client->position();
  }
  if (server->wait() != 0) throw std::runtime_error("the server did not stop cleanly: " + server->errors());
  server = start_server(data.path());
  const double restart_seconds = seconds_since(start);

  start = micros_now();
  const double cpu_before = cpu_seconds_of(server->pid());
  Crowd crowd({server->port(), trial.tls});
  for (const auto& entry : positions) crowd.add({.name = entry.first}, trial.tls);
  crowd.run_until(&Client::settled);
  const double resume_seconds = seconds_since(start);
  const std::int64_t resumed = std::ranges::count_if(crowd.clients(), [&](const auto& client) {
    return client->first_position() == positions[client->role().name];
  });
  return {{"players", "Players", trial.players},
          {"resumed", "Back in the same game, at the same input and lock", resumed},
          {"restart_seconds", "From SIGTERM to listening again, s", restart_seconds},
          {"resume_seconds", "From the first connection to the last board, s", resume_seconds},
          {"server_cpu_seconds", "Of that, the server's CPU, s", cpu_seconds_of(server->pid()) - cpu_before}};
}

/// A third are silent, a third stop inside a frame, and a third watch a game without ever reading.
std::deque<Line> besiegers(std::uint16_t port, std::int64_t count) {
  pb::ClientMessage watch;
  watch.mutable_watch()->set_name("player 1");
  watch.mutable_watch()->set_wait(true);
  const std::string magic(wire::kMagic);
  const std::array<std::string, 3> openings{
      "", magic + "\x7F...", magic + wire::frame_of(test::hello_message()) + wire::frame_of(watch)};
  std::deque<Line> lines;
  for (std::int64_t at = 0; at < count; ++at) lines.emplace_back(port, false).write(openings.at(at % 3));
  return lines;
}

Figures measure_siege(const Trial& trial) {
  Stage stage(trial.tls);
  stage.crowd.gather_players(trial.players);
  Figures figures;
  const auto wave = [&](const std::string& key, const std::string& label, std::int64_t peers) {
    const std::deque<Line> lines = besiegers(stage.server->port(), peers);
    const Stretch run = stage.measure(Pace::Human, static_cast<double>(trial.seconds));
    figures.push_back({key + "_on_time_share", label + ": gravity within 100 ms", run.on_time_share()});
    figures.push_back({key + "_core_share", "  share of the core in use", run.core_share()});
    figures.push_back({key + "_resident_kib", "  server memory, KiB", stage.resident_kib()});
  };
  wave("alone", "Players alone", 0);
  wave("first", "With stalled peers", trial.peers);
  wave("second", "With new ones in their place", trial.peers);
  const auto few = static_cast<rlim_t>(trial.players + trial.peers / 4 + 20);
  const rlimit descriptors{few, few};
  if (::prlimit(stage.server->pid(), RLIMIT_NOFILE, &descriptors, nullptr) != 0) {
    throw std::runtime_error("cannot lower the server's limit on descriptors");
  }
  wave("exhausted", "And out of descriptors", trial.peers);
  figures.push_back({"ran_out", "The server ran out of descriptors",
                     stage.server->errors().find("Too many open files") != std::string::npos});
  return figures;
}

/// One client goes and another comes. Players leave for good, or drop and later come back to their games.
void churn(Crowd& crowd, std::deque<std::string>& away, std::int64_t serial) {
  const std::size_t index = crowd.pick(crowd.clients().size());
  Client& leaver = *crowd.clients()[index];
  if (!leaver.settled()) return;
  Role role = leaver.role();
  if (role.kind == Role::Kind::Spectator) {
    role.subject = crowd.clients()[crowd.pick(crowd.clients().size())]->role().name;
    if (role.subject.empty()) role.subject = "nobody";
  } else if (crowd.pick(2) == 0) {
    leaver.leave();
    role.name = fmt::format("newcomer {}", serial);
  } else {
    away.push_back(role.name);
    role.name = fmt::format("newcomer {}", serial);
    if (away.size() > 20) {
      role.name = away.front();
      away.pop_front();
    }
  }
  crowd.remove(index);
  crowd.add(role, crowd.pick(2) == 0);
}

Figures measure_soak(const Trial& trial) {
  constexpr int kSamples = 10;
  Stage stage(false);
  stage.crowd.gather_players(trial.players);
  stage.crowd.gather(trial.players, [](std::int64_t number) {
    return Role{.kind = Role::Kind::Spectator, .subject = fmt::format("player {}", number)};
  });
  std::deque<std::string> away;
  std::string memory;
  std::string descriptors;
  std::int64_t churns = 0;
  double saved = 0;
  for (int sample = 1; sample <= kSamples; ++sample) {
    while (churns < trial.seconds * trial.churn * sample / kSamples) {
      churn(stage.crowd, away, ++churns);
      saved += stage.measure(Pace::Human, 1.0 / static_cast<double>(trial.churn)).games_saved;
    }
    memory += fmt::format("{}{:.0f}", sample > 1 ? " " : "", stage.resident_kib());
    descriptors += fmt::format("{}{}", sample > 1 ? " " : "", descriptors_of(stage.server->pid()));
  }
  return {{"comings_and_goings", "Clients replaced", churns},
          {"games_saved", "Games played out and saved", static_cast<std::int64_t>(saved)},
          {"resident_kib", "Server memory at each tenth, KiB", memory},
          {"descriptors", "Its descriptors at each tenth", descriptors}};
}

Figures measure_long_game(const Trial& trial) {
  constexpr int kSamples = 5;
  constexpr std::int64_t kPiecesInSecond = 25;
  Stage stage(trial.tls);
  stage.crowd.gather(trial.players, [](std::int64_t number) {
    return Role{Role::Kind::Expert, fmt::format("player {}", number)};
  });
  std::string memory;
  for (int sample = 1; sample <= kSamples; ++sample) {
    for (std::int64_t piece = 0; piece < trial.seconds * kPiecesInSecond / kSamples; ++piece) {
      for (const auto& client : stage.crowd.clients()) client->place_piece();
      stage.crowd.run(Pace::Still, 1.0 / kPiecesInSecond);
    }
    memory += fmt::format("{}{:.0f}", sample > 1 ? " " : "", stage.resident_kib());
  }
  std::int64_t inputs = 0;
  for (const auto& client : stage.crowd.clients()) inputs += client->position().ack;
  return {{"inputs_per_game", "Inputs in each game so far", inputs / trial.players},
          {"resident_kib", "Server memory at each fifth, KiB", memory}};
}

Benchmark on_trial(Benchmark benchmark, const Trial& defaults, Figures (*measure)(const Trial&)) {
  const auto trial = std::make_shared<Trial>(defaults);
  const bool rooms = trial->rooms > 0;
  benchmark.options = {{"--players", rooms ? "In each room" : "Playing at once",
                        Number{&trial->players, 2, rooms ? 100 : 25'000}},
                       {"--seconds", "Of play", Number{&trial->seconds, 1, 86'400}}};
  if (rooms) benchmark.options.push_back({"--rooms", "Playing versus", Number{&trial->rooms, 1, 200}});
  if (trial->peers > 0)
    benchmark.options.push_back({"--peers", "Silent or stalled", Number{&trial->peers, 100, 4000}});
  benchmark.options.push_back(
      trial->churn > 0 ? Option{"--churn", "Clients replaced a second", Number{&trial->churn, 1, 1000}}
                       : Option{"--tls", "Players use TLS", &trial->tls});
  benchmark.run = [trial, measure] { return measure(*trial); };
  return benchmark;
}

}  // namespace

std::vector<Benchmark> endurance_benchmarks() {
  return {on_trial({"rooms", "Whether full rooms stay on time", "--rooms 20 --players 100"},
                   {.players = 100, .seconds = 15, .rooms = 20}, measure_rooms),
          on_trial({"resume", "Every player resuming at once after a restart", "--players 5000 --tls"},
                   {.players = 5000, .seconds = 3}, measure_resume),
          on_trial({"siege", "Games beside stalled peers, and with no descriptors left", "--peers 1000"},
                   {.players = 100, .seconds = 8, .peers = 1000}, measure_siege),
          on_trial({"soak", "Memory and descriptors as players and spectators come and go", "--seconds 1200"},
                   {.players = 100, .seconds = 1200, .churn = 20}, measure_soak),
          on_trial({"long-game", "Memory as games grow long, played fast by the expert bot", "--seconds 150"},
                   {.players = 100, .seconds = 150}, measure_long_game)};
}

}  // namespace tenwide::bench
