#include <gtest/gtest.h>

#include <deque>

#include "tests/support/configured_server.hpp"
#include "tests/support/raw_client.hpp"

namespace tenwide::test {
namespace {

/// Ten players with long names, so that a list of games, which must arrive, is over 500 bytes.
struct BusyServer {
  explicit BusyServer(const std::string& limits = "")
      : server("[limits]\nrequest_burst = 100000\nqueued_output_kib = 512\n" + limits) {
    for (int number = 0; number < 10; ++number) {
      RawClient& player = players.emplace_back(server.port());
      player.hello("A long player name " + std::to_string(number));
      player.play();
    }
  }

  RawClient reader_that_asks_for(int lists, bool tls = false) {
    RawClient reader(server.port(), {.tls = tls, .receive_buffer = 4096});
    reader.hello();
    reader.watch("A long player name 0");
    pb::ClientMessage message;
    message.mutable_games();
    std::string requests;
    for (int count = 0; count < lists; ++count) wire::append_frame(requests, message);
    reader.socket().write(requests);
    return reader;
  }

  bool eventually_has(std::string_view name, const std::function<bool(double)>& wanted) const {
    return eventually([&] { return wanted(metric(server.port(), name)); });
  }
  [[nodiscard]] bool eventually_queues(double bytes) const {
    return eventually_has("tenwide_queued_output_bytes", [=](double queued) { return queued > bytes; });
  }
  [[nodiscard]] bool eventually_only_players() const {
    return eventually_has("tenwide_peers", [](double peers) { return peers == 10; }) &&
           eventually_has("tenwide_queued_output_bytes", [](double queued) { return queued == 0; });
  }

  ConfiguredServer server;
  std::deque<RawClient> players;
};

class StalledReader : public testing::TestWithParam<bool> {};

TEST_P(StalledReader, DelaysNobodyAndThenGetsAllThatMustArriveButOnlyTheLatestBoard) {
  BusyServer busy;
  RawClient reader = busy.reader_that_asks_for(500, GetParam());
  ASSERT_TRUE(busy.eventually_queues(100'000));

  RawClient witness(busy.server.port());
  witness.hello();
  witness.watch("A long player name 0");
  const auto drop_and_see = [&] {
    const std::uint32_t locks = busy.players[0].act(pb::ACTION_DROP).locks();
    while (witness.await(pb::ServerMessage::kSnapshot).snapshot().locks() < locks) {
    }
    return locks;
  };
  for (int count = 0; count < 3; ++count) drop_and_see();
  const std::uint32_t latest = drop_and_see();

  int lists = 0;
  std::uint32_t locks = 0;
  while (locks == 0) {
    const pb::ServerMessage message = reader.read().value();
    lists += message.has_games() ? 1 : 0;
    locks = message.snapshot().locks();
  }
  EXPECT_EQ(lists, 500);
  EXPECT_EQ(locks, latest);
}

INSTANTIATE_TEST_SUITE_P(PlainAndTls, StalledReader, testing::Bool());

TEST(Backpressure, PastTheQueueLimitAPeerIsToldSoAndClosed) {
  BusyServer busy;
  RawClient reader = busy.reader_that_asks_for(2000);
  EXPECT_EQ(reader.await_close().code(), pb::Refusal::TOO_SLOW);
  EXPECT_TRUE(busy.eventually_only_players());
}

TEST(Backpressure, APeerThatReadsNothingIsDroppedInTime) {
  BusyServer busy("dead_peer_seconds = 1");
  const RawClient reader = busy.reader_that_asks_for(500);
  EXPECT_TRUE(busy.eventually_only_players());
  EXPECT_TRUE(busy.players[0].ping());
}

TEST(Backpressure, AllQueuesTogetherAreBounded) {
  BusyServer busy("all_queued_output_mib = 1");
  std::deque<RawClient> readers;
  for (int count = 0; count < 8; ++count) readers.push_back(busy.reader_that_asks_for(700));
  ASSERT_TRUE(
      busy.eventually_has("tenwide_connections_refused_total", [](double refused) { return refused >= 5; }));
  // Readers count as stalled one after another, and five need not be all that must go.
  EXPECT_TRUE(
      busy.eventually_has("tenwide_queued_output_bytes", [](double queued) { return queued < 1'100'000; }));
  EXPECT_TRUE(busy.players[0].ping());
}

TEST(Backpressure, StalledPeersMakeRoomForOneThatReads) {
  BusyServer busy("all_queued_output_mib = 1");
  std::deque<RawClient> stalled;
  for (int count = 0; count < 8; ++count) stalled.push_back(busy.reader_that_asks_for(700));
  ASSERT_TRUE(busy.server.logs("too far behind in reading"));
  RawClient healthy = busy.reader_that_asks_for(700);
  for (int count = 0; count < 700; ++count) healthy.await(pb::ServerMessage::kGames);
  EXPECT_TRUE(healthy.ping());
}

TEST(Broadcast, ReachesAnAudienceOfSeveralSlices) {
  ConfiguredServer server;
  RawClient player(server.port());
  player.hello("Star");
  player.play();
  std::deque<RawClient> audience;
  for (int count = 0; count < 300; ++count) {
    audience.emplace_back(server.port()).hello();
    audience.back().watch("star");
  }
  const std::string game_id = player.top_out().game_id();
  for (RawClient& watcher : audience)
    ASSERT_EQ(watcher.await(pb::ServerMessage::kResult).result().game_id(), game_id);
}

}  // namespace
}  // namespace tenwide::test
