#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>
#include <map>
#include <memory>

#include "tests/bench/people/benchmarks.hpp"
#include "tests/bench/server/benchmarks.hpp"
#include "tests/bench/server/client_pool.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::bench {
namespace {

struct EnduranceOptions {
  std::int64_t players = 0;
  std::int64_t seconds = 0;
  std::int64_t rooms = 0;
  std::int64_t peers = 0;
  std::int64_t churn = 0;
  bool tls = false;
};

/// A server on a folder of its own, and clients for it.
struct TestBed {
  explicit TestBed(bool tls) : pool({server->port(), tls}) {}

  [[nodiscard]] double resident_kib() const { return resident_kib_of(server->pid()); }
  Measurement measure(Pace pace, double seconds) { return pool.measure(server->pid(), pace, seconds); }

  test::TempFolder data;
  std::unique_ptr<test::ServerProcess> server = start_server(data.path());
  ClientPool pool;
};

BenchResults measure_plain_rooms(const EnduranceOptions& options) {
  TestBed bed(options.tls);
  bed.pool.add_many(options.rooms * options.players, [&](std::int64_t number) {
    return Role{Role::Kind::RoomPlayer, fmt::format("player {}", number),
                fmt::format("room {}", number % options.rooms)};
  });
  for (const auto& client : bed.pool.clients()) client->get_ready();
  bed.pool.run_until(&Client::playing);
  const Measurement run = bed.measure(Pace::Human, static_cast<double>(options.seconds));
  const auto players = static_cast<double>(bed.pool.clients().size());
  return {{"on_time_share", "Gravity steps within 100 ms", run.on_time_share()},
          {"steps", "Gravity steps", static_cast<std::int64_t>(run.steps)},
          {"inputs_per_second", "Inputs answered a second", run.answered / run.seconds},
          {"core_share", "Share of the server's core in use", run.core_share()},
          {"kib_per_second", "Sent to each player, KiB a second",
           (run.own_bytes + run.watched_bytes) / 1024 / players / run.seconds},
          {"resident_mib", "Server memory, MiB", bed.resident_kib() / 1024}};
}

BenchResults measure_rooms(const EnduranceOptions& options) {
  BenchResults results = measure_plain_rooms(options);
  for (BenchResult& row : measure_room_traffic(options.players, options.seconds))
    results.push_back(std::move(row));
  return results;
}

BenchResults measure_resume(const EnduranceOptions& options) {
  const auto seconds_since = [](Micros start) {
    return static_cast<double>(micros_now() - start) / kMicrosInSecond;
  };
  const test::TempFolder data;
  std::map<std::string, Client::Position> positions;
  auto server = start_server(data.path());
  Micros start = 0;
  {
    ClientPool pool({server->port(), options.tls});
    pool.add_many(options.players,
                  [](std::int64_t number) { return Role{.name = fmt::format("player {}", number)}; });
    pool.run(Pace::Human, static_cast<double>(options.seconds));
    pool.run_until(&Client::answered);
    pool.allow_closing();
    start = micros_now();
    server->signal(SIGTERM);
    pool.run_until([](const Client& client) { return client.socket().closed(); });
    for (const auto& client : pool.clients()) positions[client->role().name] = client->position();
  }
  if (server->wait() != 0) throw std::runtime_error("the server did not stop cleanly: " + server->errors());
  server = start_server(data.path());
  const double restart_seconds = seconds_since(start);

  start = micros_now();
  const double cpu_before = cpu_seconds_of(server->pid());
  ClientPool pool({server->port(), options.tls});
  for (const auto& entry : positions) pool.add({.name = entry.first}, options.tls);
  pool.run_until(&Client::ready);
  const double resume_seconds = seconds_since(start);
  const std::int64_t resumed = std::ranges::count_if(pool.clients(), [&](const auto& client) {
    return client->first_position() == positions[client->role().name];
  });
  return {{"players", "Players", options.players},
          {"resumed", "Back in the same game, at the same input and lock", resumed},
          {"restart_seconds", "From SIGTERM to listening again, s", restart_seconds},
          {"resume_seconds", "From the first connection to the last board, s", resume_seconds},
          {"server_cpu_seconds", "Of that, the server's CPU, s", cpu_seconds_of(server->pid()) - cpu_before}};
}

/// A third are silent, a third stop inside a frame, and a third watch a game without ever reading.
std::deque<ClientSocket> besiegers(std::uint16_t port, std::int64_t count) {
  pb::ClientMessage watch;
  watch.mutable_watch()->set_name("player 1");
  watch.mutable_watch()->set_wait(true);
  const std::string magic(wire::kMagic);
  const std::array<std::string, 3> openings{
      "", magic + "\x7F...", magic + wire::frame_of(test::hello_message()) + wire::frame_of(watch)};
  std::deque<ClientSocket> lines;
  for (std::int64_t at = 0; at < count; ++at) lines.emplace_back(port, false).write(openings.at(at % 3));
  return lines;
}

BenchResults measure_siege(const EnduranceOptions& options) {
  TestBed bed(options.tls);
  bed.pool.add_players(options.players);
  BenchResults results;
  const auto wave = [&](const std::string& key, const std::string& label, std::int64_t peers) {
    const std::deque<ClientSocket> lines = besiegers(bed.server->port(), peers);
    const Measurement run = bed.measure(Pace::Human, static_cast<double>(options.seconds));
    results.push_back({key + "_on_time_share", label + ": gravity within 100 ms", run.on_time_share()});
    results.push_back({key + "_core_share", "  share of the core in use", run.core_share()});
    results.push_back({key + "_resident_kib", "  server memory, KiB", bed.resident_kib()});
  };
  wave("alone", "Players alone", 0);
  wave("first", "With stalled peers", options.peers);
  wave("second", "With new ones in their place", options.peers);
  const auto few = static_cast<rlim_t>(options.players + options.peers / 4 + 20);
  const rlimit descriptors{few, few};
  if (::prlimit(bed.server->pid(), RLIMIT_NOFILE, &descriptors, nullptr) != 0) {
    throw std::runtime_error("cannot lower the server's limit on descriptors");
  }
  wave("exhausted", "And out of descriptors", options.peers);
  results.push_back({"ran_out", "The server ran out of descriptors",
                     bed.server->errors().find("Too many open files") != std::string::npos});
  return results;
}

/// One client goes and another comes. Players leave for good, or drop and later come back to their games.
void churn(ClientPool& pool, std::deque<std::string>& away, std::int64_t serial) {
  const std::size_t index = pool.pick(pool.clients().size());
  Client& leaver = *pool.clients()[index];
  if (!leaver.ready()) return;
  Role role = leaver.role();
  if (role.kind == Role::Kind::Spectator) {
    role.subject = pool.clients()[pool.pick(pool.clients().size())]->role().name;
    if (role.subject.empty()) role.subject = "nobody";
  } else if (pool.pick(2) == 0) {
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
  pool.remove(index);
  pool.add(role, pool.pick(2) == 0);
}

BenchResults measure_soak(const EnduranceOptions& options) {
  constexpr int kSamples = 10;
  TestBed bed(false);
  bed.pool.add_players(options.players);
  bed.pool.add_many(options.players, [](std::int64_t number) {
    return Role{.kind = Role::Kind::Spectator, .subject = fmt::format("player {}", number)};
  });
  std::deque<std::string> away;
  std::string memory;
  std::string descriptors;
  std::int64_t churns = 0;
  double saved = 0;
  for (int sample = 1; sample <= kSamples; ++sample) {
    while (churns < options.seconds * options.churn * sample / kSamples) {
      churn(bed.pool, away, ++churns);
      saved += bed.measure(Pace::Human, 1.0 / static_cast<double>(options.churn)).games_saved;
    }
    memory += fmt::format("{}{:.0f}", sample > 1 ? " " : "", bed.resident_kib());
    descriptors += fmt::format("{}{}", sample > 1 ? " " : "", descriptors_of(bed.server->pid()));
  }
  return {{"comings_and_goings", "Clients replaced", churns},
          {"games_saved", "Games played out and saved", static_cast<std::int64_t>(saved)},
          {"resident_kib", "Server memory at each tenth, KiB", memory},
          {"descriptors", "Its descriptors at each tenth", descriptors}};
}

BenchResults measure_long_game(const EnduranceOptions& options) {
  constexpr int kSamples = 5;
  constexpr std::int64_t kPiecesInSecond = 25;
  TestBed bed(options.tls);
  bed.pool.add_many(options.players, [](std::int64_t number) {
    return Role{Role::Kind::Expert, fmt::format("player {}", number)};
  });
  std::string memory;
  for (int sample = 1; sample <= kSamples; ++sample) {
    for (std::int64_t piece = 0; piece < options.seconds * kPiecesInSecond / kSamples; ++piece) {
      for (const auto& client : bed.pool.clients()) client->place_piece();
      bed.pool.run(Pace::Idle, 1.0 / kPiecesInSecond);
    }
    memory += fmt::format("{}{:.0f}", sample > 1 ? " " : "", bed.resident_kib());
  }
  std::int64_t inputs = 0;
  for (const auto& client : bed.pool.clients()) inputs += client->position().ack;
  return {{"inputs_per_game", "Inputs in each game so far", inputs / options.players},
          {"resident_kib", "Server memory at each fifth, KiB", memory}};
}

Benchmark with_endurance_options(Benchmark benchmark, const EnduranceOptions& defaults,
                                 BenchResults (*measure)(const EnduranceOptions&)) {
  const auto options = std::make_shared<EnduranceOptions>(defaults);
  const bool rooms = options->rooms > 0;
  benchmark.options = {{"--players", rooms ? "In each room" : "Playing at once",
                        Number{&options->players, 2, rooms ? 100 : 25'000}},
                       {"--seconds", "Of play", Number{&options->seconds, 1, 86'400}}};
  if (rooms) benchmark.options.push_back({"--rooms", "Playing versus", Number{&options->rooms, 1, 200}});
  if (options->peers > 0)
    benchmark.options.push_back({"--peers", "Silent or stalled", Number{&options->peers, 100, 4000}});
  benchmark.options.push_back(
      options->churn > 0 ? Option{"--churn", "Clients replaced a second", Number{&options->churn, 1, 1000}}
                         : Option{"--tls", "Players use TLS", &options->tls});
  benchmark.run = [options, measure] { return measure(*options); };
  return benchmark;
}

}  // namespace

std::vector<Benchmark> endurance_benchmarks() {
  return {
      with_endurance_options({"rooms", "Whether full rooms stay on time, and what one sends to each person",
                              "--rooms 20 --players 100"},
                             {.players = 100, .seconds = 15, .rooms = 20}, measure_rooms),
      with_endurance_options(
          {"resume", "Every player resuming at once after a restart", "--players 5000 --tls"},
          {.players = 5000, .seconds = 3}, measure_resume),
      with_endurance_options(
          {"siege", "Games beside stalled peers, and with no descriptors left", "--peers 1000"},
          {.players = 100, .seconds = 8, .peers = 1000}, measure_siege),
      with_endurance_options(
          {"soak", "Memory and descriptors as players and spectators come and go", "--seconds 1200"},
          {.players = 100, .seconds = 1200, .churn = 20}, measure_soak),
      with_endurance_options(
          {"long-game", "Memory as games grow long, played fast by the expert bot", "--seconds 150"},
          {.players = 100, .seconds = 150}, measure_long_game)};
}

}  // namespace tenwide::bench
