#include <gtest/gtest.h>

#include <deque>
#include <random>

#include "common/replay/playback.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

struct GarbageRows {
  int sent = 0;
  int cancelled = 0;
  int risen = 0;
  int pending = 0;
};

GarbageRows garbage_of(const std::vector<rules::Game>& games) {
  GarbageRows rows;
  for (const rules::Game& game : games) {
    rows.sent += game.board().sent;
    rows.cancelled += game.board().cancelled;
    rows.risen += game.board().risen;
    rows.pending += game.board().pending_rows();
  }
  return rows;
}

TEST(Matches, ARoomOfAHundredPlaysToOneWinner) {
  HallRig rig;
  std::deque<HallClient> players;
  for (int player = 0; player < 100; ++player) {
    HallClient& client = players.emplace_back(rig, "Player " + std::to_string(player));
    client.inbox().keep_snapshots = false;
    client.inbox().own_board_only = player > 0;
    client.join_room("Hundred");
  }
  rig.wait(3000);
  HallClient& first = players.front();
  first.send([](pb::ClientMessage& m) { m.mutable_focus()->set_seat(99); });

  // Each plays at a speed of its own, and more and more of them blunder.
  std::mt19937 random(5);
  std::size_t busiest_second = 0;
  for (unsigned second = 0; first.inbox().count(Kind::kResult) == 0; ++second) {
    ASSERT_LT(second, 300U);
    const std::size_t bytes_before = first.inbox().bytes;
    for (int tick = 0; tick < 500; ++tick) {
      rig.wait(2);
      HallClient& player = players[random() % players.size()];
      if (player.snapshot().ending() != pb::ENDING_NONE || random() % 2 == 0) continue;
      if (random() % 100 < second) {
        player.act(pb::ACTION_DROP);
      } else {
        player.place_piece();
      }
    }
    busiest_second = std::max(busiest_second, first.inbox().bytes - bytes_before);
  }
  EXPECT_LT(busiest_second, 64U << 10);
  EXPECT_EQ(first.inbox().boards.size(), 100U);

  const pb::Result result = first.result();
  const std::vector<rules::Game> replayed = replay::verify(first.replay(result.game_id())).value();
  const std::vector<int> places = rules::places_of(replayed, std::vector<rules::Entrant>(replayed.size()));
  EXPECT_EQ(std::ranges::count(places, 1), 1);
  for (int seat = 0; seat < 100; ++seat) {
    EXPECT_EQ(places[seat], static_cast<int>(result.standings(seat).place()));
    EXPECT_EQ(replayed[seat].board(), players[seat].board()) << seat;
  }
  const GarbageRows rows = garbage_of(replayed);
  EXPECT_GT(rows.cancelled, 0);
  EXPECT_GT(rows.risen, 50);
  EXPECT_EQ(rows.sent, rows.cancelled + rows.risen + rows.pending);
}

TEST(Matches, TwoWhoNeverMissStillFinishAClassicMatch) {
  HallRig rig;
  std::array players{HallClient(rig, "Ann"), HallClient(rig, "Bob")};
  for (HallClient& player : players) {
    player.inbox().keep_snapshots = false;
    player.join_room("Den", true, pb::MODE_CLASSIC);
  }
  rig.wait(3000);
  for (int second = 0; second < 900 && players[0].inbox().count(Kind::kResult) == 0; ++second) {
    for (HallClient& player : players) player.place_piece();
    rig.wait(1000);
  }
  EXPECT_GT(players[0].result().standings(0).time_ms(), 300'000U);
  const GarbageRows rows =
      garbage_of(replay::verify(players[0].replay(players[0].result().game_id())).value());
  EXPECT_GT(rows.cancelled + rows.risen + rows.pending, rows.sent);
  EXPECT_EQ(players[0].top().entries_size(), 0);
}

}  // namespace
}  // namespace tenwide::test
