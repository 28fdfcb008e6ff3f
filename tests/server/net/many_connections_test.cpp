#include <gtest/gtest.h>
#include <sys/resource.h>

#include <deque>

#include "server/net/listener.hpp"
#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

RawClient playing(std::uint16_t port, std::string_view name) {
  RawClient player(port);
  player.hello(name);
  player.play();
  return player;
}

/// Some say nothing, and the others stop part of the way through each thing that a port can start with.
std::deque<RawSocket> stalled_crowd(std::uint16_t port, std::size_t count) {
  net::raise_descriptor_limit();
  const std::array<std::string, 5> openings{"", "\x89TEN", std::string(wire::kMagic) + "\x7F...",
                                            "\x16\x03\x01", "GET / HTTP/1.1\r\nHost:"};
  std::deque<RawSocket> crowd;
  while (crowd.size() < count) {
    const std::string& opening = openings[crowd.size() % openings.size()];
    crowd.emplace_back(port).write(opening);
  }
  return crowd;
}

/// Gravity must move the piece unasked, and the game must then end and be saved.
void expect_game_goes_on(RawClient& player) {
  const pb::Snapshot before = player.act(pb::ACTION_NONE);
  EXPECT_GT(player.await(pb::ServerMessage::kSnapshot).snapshot().time_ms(), before.time_ms());
  EXPECT_EQ(player.top_out().state(), pb::Saving::SAVED);
}

bool newcomer_gets_in(std::uint16_t port) {
  return eventually([&] {
    RawClient newcomer(port);
    newcomer.send(hello_message());
    return newcomer.read().value_or(pb::ServerMessage()).has_welcome();
  });
}

TEST(ManyConnections, AThousandStalledPeersLeaveAGameAloneAndNeverReachTheHall) {
  ConfiguredServer server("limits.handshake_seconds = 300");
  RawClient player = playing(server.port(), "Honest");
  std::deque<RawSocket> crowd = stalled_crowd(server.port(), 1000);
  ASSERT_TRUE(eventually([&] { return metric(server.port(), "tenwide_connections") == 1002; }));
  EXPECT_EQ(metric(server.port(), "tenwide_peers"), 1);
  expect_game_goes_on(player);
  crowd.clear();
  EXPECT_TRUE(eventually([&] { return metric(server.port(), "tenwide_connections") == 2; }));
  EXPECT_EQ(server.stop(), 0) << server.errors();
}

TEST(ManyConnections, StalledPeersCannotKeepAFullServerToThemselves) {
  ConfiguredServer server("[limits]\nconnections = 20\nhandshake_seconds = 300");
  RawClient player = playing(server.port(), "Honest");
  const std::deque<RawSocket> crowd = stalled_crowd(server.port(), 200);
  EXPECT_TRUE(newcomer_gets_in(server.port()));
  expect_game_goes_on(player);
}

TEST(ManyConnections, RunningOutOfDescriptorsStopsNoGameAndPasses) {
  ConfiguredServer server("limits.handshake_seconds = 300");
  RawClient player = playing(server.port(), "Honest");
  player.top_out();
  player.play();
  rlimit usual{};
  ASSERT_EQ(::prlimit(server.pid(), RLIMIT_NOFILE, nullptr, &usual), 0);
  const rlimit few{60, usual.rlim_max};
  ASSERT_EQ(::prlimit(server.pid(), RLIMIT_NOFILE, &few, nullptr), 0);

  const std::deque<RawSocket> crowd = stalled_crowd(server.port(), 100);
  ASSERT_TRUE(server.logs("cannot accept: Too many open files"));
  expect_game_goes_on(player);
  EXPECT_TRUE(newcomer_gets_in(server.port()));
  // A loop that spun would have failed hundreds of thousands of times.
  EXPECT_LT(metric(server.port(), "tenwide_accept_failures_total"), 3000);
}

TEST(ManyConnections, TheSoftDescriptorLimitIsRaisedAndTheHardOneIsKeptClearOf) {
  const TempFolder folder;
  Process server({"/bin/sh", "-c", R"(ulimit -S -n 64 && ulimit -H -n 200 && exec "$0" "$@")",
                  program("tenwide-server"), "--listen", "127.0.0.1:0", "--data", folder.path()});
  const std::string line = server.read_line().value();
  const auto port = static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
  std::deque<RawClient> watchers;
  for (int count = 0; count < 104; ++count) watchers.emplace_back(port).hello();
  EXPECT_EQ(RawClient(port).await_close().code(), pb::Refusal::SERVER_FULL);
}

TEST(ManyConnections, AFullServerSaysSoInEachProtocol) {
  ConfiguredServer server("limits.connections = 1");
  RawClient only(server.port());
  only.hello();
  EXPECT_EQ(RawClient(server.port()).await_close().code(), pb::Refusal::SERVER_FULL);
  EXPECT_EQ(RawClient(server.port(), {.tls = true}).await_close().code(), pb::Refusal::SERVER_FULL);
  EXPECT_EQ(RawClient(RawSocket(server.port())).await_close().code(), pb::Refusal::SERVER_FULL);
  EXPECT_EQ(http_get(server.port(), "/").status, 503);
  only.socket().close_output();
  EXPECT_TRUE(newcomer_gets_in(server.port()));
}

TEST(ManyConnections, EachAddressHasItsOwnLimit) {
  ConfiguredServer server("[limits]\nconnections_per_address = 2\nexempt_loopback = false");
  std::deque<RawClient> held;
  for (int count = 0; count < 2; ++count) held.emplace_back(server.port()).hello();
  EXPECT_EQ(RawClient(server.port()).await_close().code(), pb::Refusal::TOO_MANY_CONNECTIONS);
  EXPECT_EQ(http_get(server.port(), "/").status, 429);
  EXPECT_EQ(RawClient(server.port(), {.from = "127.0.0.2"}).hello().server_name(), "Tenwide");
}

}  // namespace
}  // namespace tenwide::test
