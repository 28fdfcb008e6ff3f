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
