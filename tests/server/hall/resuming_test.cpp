#include <gtest/gtest.h>

#include "common/replay/playback.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class Resuming : public testing::Test {
 protected:
  Resuming() {
    ann.play();
    ann.clear_lines(10);
    ann.act(pb::ACTION_LEFT, {}, {}, 41);
  }

  HallClient come_back() {
    HallClient again(rig, "Ann");
    again.resume(ann.table().game_id());
    again.pause(false);
    return again;
  }

  HallRig rig;
  HallClient ann{rig, "Ann"};
};

TEST_F(Resuming, AGameWaitsHiddenAndGoesOnWhereItWas) {
  ann.disconnect();
  rig.wait(599'000);
  HallClient watcher(rig, "");
  watcher.watch("Ann");
  EXPECT_TRUE(watcher.snapshot().paused());

  HallClient again = come_back();
  EXPECT_EQ(again.last(Kind::kWelcome).welcome().resumable().lines(), ann.snapshot().lines());
  again.act(pb::ACTION_LEFT, {}, {}, 41);
  EXPECT_EQ(again.board(), ann.board());
  rig.wait(5000);
  EXPECT_FALSE(again.board().over());
}

TEST_F(Resuming, APausedGameStandsStillUnderALinkWithAShorterTrail) {
  HallClient trailing(rig, "Bo", 1000);
  trailing.play();
  rig.wait(2500);
  trailing.disconnect();
  HallClient prompt(rig, "Bo");
  prompt.resume();
  const Millis time = prompt.board().time;
  prompt.act(pb::ACTION_LEFT);
  prompt.disconnect();
  HallClient again(rig, "Bo");
  again.resume();
  EXPECT_EQ(again.board().time, time);
  EXPECT_EQ(time, 1500);
}

TEST_F(Resuming, AfterTenMinutesItIsSavedAsItStands) {
  ann.disconnect();
  rig.wait(600'000);
  HallClient again = come_back();
  EXPECT_EQ(again.refusal(), pb::Refusal::NOTHING_TO_RESUME);
  EXPECT_EQ(again.saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(again.top().entries(0).lines(), ann.snapshot().lines());
}

TEST_F(Resuming, ANewGameHasTheWaitingOneCounted) {
  ann.disconnect();
  HallClient again(rig, "Ann");
  again.play();
  EXPECT_EQ(again.top().entries(0).game_id(), ann.table().game_id());
}

TEST_F(Resuming, OnlyResumeTakesAGameFromALiveConnection) {
  HallClient second(rig, "Ann");
  second.play();
  EXPECT_EQ(second.refusal(), pb::Refusal::ALREADY_PLAYING);
  second.resume(std::string(24, '0'));
  EXPECT_FALSE(ann.inbox().closed);
  EXPECT_EQ(come_back().board(), ann.board());
  EXPECT_EQ(ann.refusal(), pb::Refusal::TAKEN_OVER);
  EXPECT_TRUE(ann.inbox().closed);
}

TEST_F(Resuming, ASprintsClockRunsOnThroughADroppedLink) {
  ann.play(pb::MODE_SPRINT);
  ann.disconnect();
  rig.wait(7000);
  EXPECT_EQ(come_back().board().time, 7000);
}

TEST_F(Resuming, AnOrderlyRestartLosesNothing) {
  rig.restart(true);
  EXPECT_EQ(ann.refusal(), pb::Refusal::SHUTTING_DOWN);
  rig.wait(30'000);
  rig.restart(true);
  HallClient again = come_back();
  EXPECT_EQ(again.board(), ann.board());
  EXPECT_EQ(again.snapshot().ack(), 41U);
  again.clear_lines(15);
  again.top_out();
  EXPECT_EQ(replay::verify(again.replay(ann.table().game_id())).value()[0].board(), again.board());
}

TEST_F(Resuming, ACrashLosesAtMostFourSeconds) {
  Millis reached = ann.board().time;
  for (int crash = 0; crash < 12; ++crash) {
    rig.restart(false);
    HallClient again = come_back();
    EXPECT_GE(again.board().time, reached - 4000);
    for (int piece = 0; piece < 10 + crash * 3; ++piece) {
      rig.wait(230);
      again.place_piece();
    }
    reached = again.board().time;
  }
}

TEST(WaitingGames, PastTheLimitTheOldestIsCounted) {
  HallRig rig({.waiting_games = 1});
  for (const char* name : {"Ann", "Bob"}) {
    HallClient client(rig, name);
    client.play();
    client.clear_lines(1);
    client.disconnect();
  }
  HallClient reader(rig, "");
  EXPECT_EQ(reader.top().entries(0).name(), "Ann");
  EXPECT_EQ(reader.games().entries(0).name(), "Bob");
}

}  // namespace
}  // namespace tenwide::test
