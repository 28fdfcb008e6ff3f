#include <gtest/gtest.h>

#include "common/replay/playback.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class ServerBots : public testing::Test {
 protected:
  HallRig rig{{.bots = 2}};
  HallClient ann{rig, "Ann"};
  HallClient bob{rig, "Bob"};
  HallClient cat{rig, "Cat"};
};

TEST_F(ServerBots, PlayAtTheirSpeedUnderACap) {
  ann.create_room("Den", 6, true);
  ann.add_bot(pb::BOT_EXPERT, 1);
  EXPECT_EQ(ann.refusal(), pb::Refusal::BAD_BOT);
  ann.add_bot(pb::BOT_EXPERT, 120);
  ann.add_bot(pb::BOT_EXPERT, 60);
  ann.add_bot(pb::BOT_NOVICE, 60);
  EXPECT_EQ(ann.refusal(), pb::Refusal::TOO_MANY_BOTS);
  ann.ready();
  rig.wait(3000 + 15'100);
  EXPECT_EQ(ann.table().seats(2).name(), "Expert 2");
  EXPECT_TRUE(ann.table().seats(2).bot());
  EXPECT_EQ(ann.inbox().boards.at(1).locks(), 30U);
  EXPECT_EQ(ann.inbox().boards.at(2).locks(), 15U);
  EXPECT_GT(ann.inbox().boards.at(1).lines(), 5U);
  ann.leave();
  EXPECT_EQ(rig.hall().metrics().bots, 0U);
  EXPECT_EQ(rig.hall().metrics().tables, 0U);
}

TEST_F(ServerBots, AreSharedOutOnceTheyRunShort) {
  for (HallClient* const host : {&ann, &bob, &cat}) host->create_room("Den", 6, true);
  ann.add_bot(pb::BOT_NOVICE, 10);
  ann.add_bot(pb::BOT_NOVICE, 10);
  ann.ready();
  rig.wait(4000);
  bob.add_bot(pb::BOT_NOVICE, 10);
  rig.wait(100);
  EXPECT_EQ(bob.room().members_size(), 2);
  EXPECT_EQ(ann.room().members_size(), 2);
  EXPECT_EQ(ann.room().phase(), pb::PHASE_PLAYING);

  cat.add_bot(pb::BOT_NOVICE, 10);
  EXPECT_EQ(cat.refusal(), pb::Refusal::TOO_MANY_BOTS);
}

TEST_F(ServerBots, AreNotKeptByRoomsThatDoNotPlay) {
  for (HallClient* const host : {&ann, &bob, &cat}) host->create_room("Den", 6, true);
  ann.add_bot(pb::BOT_NOVICE, 10);
  rig.wait(60'000);
  bob.add_bot(pb::BOT_NOVICE, 10);
  rig.wait(60'000);
  cat.add_bot(pb::BOT_NOVICE, 10);
  EXPECT_EQ(cat.room().members_size(), 2);
  EXPECT_EQ(bob.room().members_size(), 2);
  EXPECT_EQ(ann.room().members_size(), 1);
}

TEST_F(ServerBots, StopSoonAfterTheLastPersonIsOut) {
  ann.join_room("Den");
  bob.join_room("Den");
  ann.add_bot(pb::BOT_EXPERT, 10);
  ann.add_bot(pb::BOT_EXPERT, 30);
  rig.wait(10'000);
  ann.top_out();
  rig.wait(5000);
  EXPECT_EQ(ann.inbox().count(Kind::kResult), 0U);
  bob.top_out();
  rig.wait(1000);
  const std::vector games = replay::verify(ann.replay(ann.result().game_id())).value();
  const std::vector places = rules::places_of(games, std::vector<rules::Entrant>(games.size()));
  EXPECT_EQ(places[0], 4);
  EXPECT_EQ(places[1], 3);
  EXPECT_EQ(std::ranges::count(places, 1), 1);
}

TEST_F(ServerBots, PlayOnAgainstAProgramWhileNoPersonWaits) {
  HallClient robot(rig, "Robot", 0, true);
  robot.join_room("Den");
  robot.add_bot(pb::BOT_EXPERT, 10);
  ann.join_room("Den");
  rig.wait(4000);
  ann.leave();
  rig.wait(5000);
  EXPECT_EQ(robot.inbox().count(Kind::kResult), 0U);
}

}  // namespace
}  // namespace tenwide::test
