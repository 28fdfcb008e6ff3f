#include <future>
#include <list>
#include <random>
#include <thread>

#include "tests/bench/cluster/benchmarks.hpp"
#include "tests/bench/people/busy_server.hpp"
#include "tests/bench/server/series.hpp"
#include "tests/support/private_postgres.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::bench {
namespace {

struct NodeOptions {
  std::int64_t players = 2000;
  std::int64_t seconds = 10;
  std::int64_t turns = 5;
  std::int64_t records = 16;
};

BenchResults measure_node_cpu(const NodeOptions& options) {
  move_to(Core::Clients);
  test::PrivatePostgres postgres(kUsualSettings);
  const auto seconds = static_cast<double>(options.seconds);
  const auto players = static_cast<double>(options.players);
  const double to_micros_each = 1e6 / seconds / players;
  Series series;
  for (std::int64_t turn = 0; turn < options.turns; ++turn) {
    std::optional<BusyServer> server(std::in_place, BusyServer::Options{});
    server->grow_to(options.players);
    const double single = server->measure(seconds).micros_each;

    const std::string url = postgres.new_database();
    const auto number = [&](const char* sql) { return std::stod(test::run_postgres_sql(url, sql)); };
    const test::Arguments cluster{"--database", url};
    server.emplace(BusyServer::Options{.arguments = cluster});
    const test::ServerProcess other("unused", cluster);
    server->grow_to(options.players);
    const double games_before = number("SELECT count(*) FROM games");
    const double database_before = family_cpu_seconds_of(postgres.pid());
    const double other_before = cpu_seconds_of(other.pid());
    const PeopleTurn node = server->measure(seconds);
    series.add("sqlite_us_per_player_second", "CPU for a player with SQLite, us a second", single);
    series.add("node_us_per_player_second", "The same on a node", node.micros_each);
    series.add("cpu_vs_sqlite", "A node's, over SQLite's", node.micros_each / single);
    series.add("database_us_per_player_second", "PostgreSQL's CPU for a player, us a second",
               (family_cpu_seconds_of(postgres.pid()) - database_before) * to_micros_each);
    series.add("other_node_us_per_player_second", "That of a second node, which has no players",
               (cpu_seconds_of(other.pid()) - other_before) * to_micros_each);
    series.add("results_per_player_minute", "Results stored for a player, a minute",
               (number("SELECT count(*) FROM games") - games_before) * 60 / seconds / players);
    series.add("listing_bytes_per_player", "A player's share of the node's list of games, bytes",
               number("SELECT coalesce(max(length(listing)), 0) FROM listings") / players);
    series.add("on_time_share", "Drops that the node answered within 100 ms", node.on_time_share());
  }
  return series.results();
}

/// Each of a mode's first eight games enters its top 8.
BenchResults measure_new_records(const NodeOptions& options) {
  constexpr int kNodes = 3;
  const test::PrivatePostgres postgres(kUsualSettings);
  std::list<test::ServerProcess> nodes;
  for (int count = 0; count < kNodes; ++count)
    nodes.emplace_back("unused", test::Arguments{"--database", postgres.url()});
  test::RawClient player(nodes.front().port());
  player.hello("Ada");
  std::mt19937 random(1);
  std::vector<double> times;
  for (std::int64_t record = 0; record < options.records; ++record) {
    const pb::Mode mode = record % 2 == 0 ? pb::MODE_CLASSIC : pb::MODE_MARATHON;
    std::vector<std::future<Micros>> shown;
    for (const test::ServerProcess& node : nodes) {
      test::RawClient follower(node.port());
      follower.hello();
      pb::ClientMessage request;
      request.mutable_top()->set_mode(mode);
      request.mutable_top()->set_follow(true);
      follower.send(request);
      const int before = follower.await(pb::ServerMessage::kTop).top().entries_size();
      shown.push_back(std::async(std::launch::async, [follower = std::move(follower), before]() mutable {
        while (follower.await(pb::ServerMessage::kTop).top().entries_size() == before) {
        }
        return micros_now();
      }));
    }
    player.play(mode);
    // Out of step with the heartbeats.
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 400));
    while (player.act(pb::ACTION_DROP).ending() == pb::ENDING_NONE) {
    }
    const Micros ended = micros_now();
    Micros last = 0;
    for (std::future<Micros>& one : shown) last = std::max(last, one.get());
    times.push_back(static_cast<double>(last - ended) / 1000);
  }
  std::ranges::sort(times);
  return {{"median_ms", "From a game's end until all three nodes have shown it, median, ms",
           times[times.size() / 2]},
          {"most_ms", "  and at most", times.back()}};
}

}  // namespace

std::vector<Benchmark> node_benchmarks() {
  const auto options = std::make_shared<NodeOptions>();
  return {{"node-cpu",
           "What a real solo player costs a node and PostgreSQL, against a server with SQLite",
           "--players 2000",
           {{"--players", "Playing while the cost is measured", Number{&options->players, 2, 18'000}},
            {"--seconds", "Of each turn", Number{&options->seconds, 1, 3600}},
            {"--turns", "For each kind of server", Number{&options->turns, 1, 99}}},
           [options] { return measure_node_cpu(*options); }},
          {"node-records",
           "How soon a new record reaches those who have the top 8 open, on three nodes",
           "--records 16",
           {{"--records", "Games to play", Number{&options->records, 1, 16}}},
           [options] { return measure_new_records(*options); }}};
}

}  // namespace tenwide::bench
