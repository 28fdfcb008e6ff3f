#include <gtest/gtest.h>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class Watching : public testing::Test {
 protected:
  Watching() { ann.play(); }

  HallRig rig;
  HallClient ann{rig, "Ann"};
  HallClient watcher{rig, ""};
};

TEST_F(Watching, AWatcherJoinsAtAnyMomentAndSeesEachMove) {
  ann.clear_lines(3);
  watcher.watch("ANN");
  EXPECT_EQ(watcher.board().field, ann.board().field);
  ann.act(pb::ACTION_LEFT);
  ann.act(pb::ACTION_DROP);
  rig.wait(20);
  EXPECT_EQ(watcher.board().field, ann.board().field);
  EXPECT_FALSE(watcher.snapshot().has_ack());
}

TEST_F(Watching, AWatchersActionsDoNothing) {
  HallClient same_name(rig, "Ann");
  for (HallClient* client : {&watcher, &same_name}) {
    client->watch("Ann");
    client->act(pb::ACTION_DROP);
    client->pause(true);
    client->resign();
    EXPECT_FALSE(client->inbox().closed);
  }
  EXPECT_EQ(ann.inbox().count(Kind::kSnapshot), 1U);
}

TEST_F(Watching, AWatcherFollowsThePlayerIntoTheNextGameAndIntoARoom) {
  watcher.watch("Ann");
  ann.top_out();
  EXPECT_EQ(watcher.board().ending, rules::Ending::ToppedOut);
  EXPECT_EQ(watcher.result().game_id(), ann.table().game_id());
  ann.play(pb::MODE_MARATHON);
  EXPECT_EQ(watcher.table().game_id(), ann.table().game_id());

  HallClient bob(rig, "Bob");
  bob.join_room("Den");
  ann.join_room("Den");
  rig.wait(3000);
  EXPECT_EQ(watcher.table().seats(static_cast<int>(watcher.table().followed_seat())).name(), "Ann");
  EXPECT_EQ(watcher.inbox().boards.size(), 2U);
}

TEST_F(Watching, ThePlayerSeesHowManyWatch) {
  HallClient second(rig, "");
  watcher.watch("Ann");
  second.send([&](pb::ClientMessage& m) { m.mutable_watch()->set_game_id(ann.table().game_id()); });
  rig.wait(300);
  EXPECT_EQ(ann.last(Kind::kAudience).audience().watchers(), 2U);
  watcher.disconnect();
  second.leave();
  rig.wait(300);
  EXPECT_EQ(ann.last(Kind::kAudience).audience().watchers(), 0U);
}

TEST_F(Watching, APlayerWithNoGameIsRefusedOrWaitedFor) {
  watcher.watch("Bob");
  EXPECT_EQ(watcher.refusal(), pb::Refusal::NO_SUCH_GAME);
  watcher.watch("Bob", true);
  EXPECT_EQ(watcher.inbox().count(Kind::kWaiting), 1U);
  HallClient(rig, "Bob").play();
  EXPECT_EQ(watcher.table().seats(0).name(), "Bob");
}

TEST_F(Watching, ACodeRoomsMatchIsShownByItsIdAloneAndWithoutItsRoom) {
  HallClient bob(rig, "Bob");
  ann.create_room("Secret", 2, true);
  bob.join_room(ann.room().code());
  ann.ready();
  rig.wait(3000);
  watcher.watch("Ann");
  EXPECT_EQ(watcher.refusal(), pb::Refusal::NO_SUCH_GAME);
  watcher.send([&](pb::ClientMessage& m) { m.mutable_watch()->set_game_id(bob.table().game_id()); });
  bob.resign();
  rig.wait(1000);
  EXPECT_EQ(watcher.result().game_id(), bob.table().game_id());
  for (const pb::ServerMessage& message : watcher.inbox().messages) {
    EXPECT_EQ(message.SerializeAsString().find(ann.room().code()), std::string::npos);
    EXPECT_FALSE(message.has_room());
  }
}

TEST_F(Watching, LiveGamesAreListedByLines) {
  HallClient bob(rig, "Bob");
  bob.play(pb::MODE_SPRINT);
  bob.clear_lines(1);
  const pb::Games games = watcher.games();
  ASSERT_EQ(games.entries_size(), 2);
  EXPECT_EQ(games.entries(0).name(), "Bob");
  EXPECT_EQ(games.entries(0).mode(), pb::MODE_SPRINT);
  EXPECT_EQ(rig.hall().live_games(1, 5).entries(0).name(), "Ann");
  EXPECT_EQ(rig.hall().live_games(9, 5).entries_size(), 0);
  bob.resign();
  EXPECT_EQ(watcher.games().total(), 1U);
}

}  // namespace
}  // namespace tenwide::test
