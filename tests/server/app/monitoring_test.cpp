#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "server/app/recent_peak.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;

TEST(Monitoring, APeakIsKeptForAWholeMinuteAndThenForgotten) {
  app::RecentPeak peak;
  peak.add(3000, kMinute - 1);
  peak.add(2, 2 * kMinute - 1);
  EXPECT_EQ(peak.value(), 3000);
  peak.add(1, 2 * kMinute);
  EXPECT_EQ(peak.value(), 2);
  peak.add(0, 10 * kMinute);
  EXPECT_EQ(peak.value(), 0);
}

TEST(Monitoring, AStallOfAnIdleServerShowsAtALaterScrape) {
  ConfiguredServer server;
  const auto value = [&](std::string_view name) { return metric(server.port(), name); };
  server.signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(3));
  server.signal(SIGCONT);
  const double samples = value("tenwide_loop_lateness_seconds_count");
  ASSERT_TRUE(eventually([&] { return value("tenwide_loop_lateness_seconds_count") > samples + 2; }));

  const std::string page = http_get(server.port(), "/metrics").body;
  const auto up_to = [&](const std::string& bound) {
    const std::string series = "tenwide_loop_lateness_seconds_bucket{le=\"" + bound + "\"} ";
    return std::stoi(page.substr(page.find(series) + series.size()));
  };
  EXPECT_GT(up_to("2.5"), 0);
  EXPECT_GT(up_to("+Inf"), up_to("2.5"));
  EXPECT_GT(value("tenwide_timer_lateness_seconds"), 2.5);
}

TEST(Monitoring, AStoredGameShowsInTheCommitsAndTheDatabasesSize) {
  ConfiguredServer server;
  const auto value = [&](std::string_view name) { return metric(server.port(), name); };
  EXPECT_EQ(value("tenwide_commit_duration_seconds_count"), 0);
  const double empty = value("tenwide_database_size_bytes");
  RawClient player(server.port());
  player.hello("Ann");
  player.play();
  player.top_out();
  EXPECT_GE(value("tenwide_commit_duration_seconds_count"), 2);
  EXPECT_GT(value("tenwide_commit_duration_seconds_sum"), 0);
  EXPECT_GT(value("tenwide_database_size_bytes"), empty);
  EXPECT_THAT(http_get(server.port(), "/metrics").body,
              HasSubstr("\ntenwide_build_info{version=\"" TENWIDE_VERSION "\","));
}

TEST(Monitoring, GamesAreCountedByMode) {
  ConfiguredServer server;
  const auto value = [&](std::string_view name) { return metric(server.port(), name); };
  RawClient player(server.port());
  player.hello("Ann");
  player.play(pb::MODE_SPRINT);
  EXPECT_EQ(value(R"(tenwide_games_by_mode{mode="sprint"})"), 1);
  EXPECT_EQ(value(R"(tenwide_games_by_mode{mode="classic"})"), 0);
  player.top_out();
  EXPECT_TRUE(eventually([&] { return value(R"(tenwide_games_by_mode{mode="sprint"})") == 0; }));
  EXPECT_EQ(value(R"(tenwide_games_started_by_mode_total{mode="sprint"})"), 1);
  EXPECT_EQ(value(R"(tenwide_games_started_by_mode_total{mode="classic"})"), 0);
}

TEST(Monitoring, RefusalsAreCountedByCodeWhereverTheyAreMade) {
  ConfiguredServer server("[limits]\nexempt_loopback = false\nconnections_per_address = 20");
  const auto refusals = [&](const std::string& code) {
    return metric(server.port(), "tenwide_refusals_by_code_total{code=\"" + code + "\"}");
  };
  EXPECT_EQ(refusals("BAD_NAME"), 0);
  RawClient nameless(server.port());
  nameless.send(hello_message(std::string(100, 'x')));
  nameless.await_close();
  EXPECT_EQ(refusals("BAD_NAME"), 1);

  RawClient stranger{RawSocket(server.port())};
  stranger.socket().write("nonsense");
  stranger.await_close();
  EXPECT_EQ(refusals("NOT_TENWIDE"), 1);

  RawClient wordy(server.port());
  wordy.send(hello_message(std::string(wire::kMaxClientFrame, 'x')));
  wordy.await_close();
  EXPECT_EQ(refusals("FRAME_TOO_LARGE"), 1);

  const SocketOptions school{.from = "127.0.0.2"};
  std::vector<RawClient> pupils;
  while (pupils.size() < 20) pupils.emplace_back(server.port(), school).hello();
  EXPECT_EQ(http_get(server.port(), "/", school).status, 429);
  EXPECT_EQ(refusals("TOO_MANY_CONNECTIONS"), 1);
}

TEST(Monitoring, TheMetricsOfTheFirstReleaseKeepTheirTypesAndHaveNoLabels) {
  const ConfiguredServer server;
  const std::string page = http_get(server.port(), "/metrics").body;
  const auto expect = [&](const std::string& name, const char* type) {
    EXPECT_THAT(page, HasSubstr("# TYPE tenwide_" + name + " " + type + "\ntenwide_" + name + " "));
  };
  for (const char* name :
       {"connections", "peers", "games", "waiting_games", "rooms", "bots", "unsaved_results",
        "storage_failing", "queued_output_bytes", "timer_lateness_seconds"}) {
    expect(name, "gauge");
  }
  for (const char* name :
       {"inputs", "games_started", "games_saved", "refusals", "connections_accepted", "connections_refused",
        "accept_failures", "received_bytes", "sent_bytes", "socket_writes"}) {
    expect(name + std::string("_total"), "counter");
  }
}

}  // namespace
}  // namespace tenwide::test
