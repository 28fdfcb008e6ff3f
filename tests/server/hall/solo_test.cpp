#include <gmock/gmock.h>

#include "common/replay/playback.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

TEST(Solo, ThePieceFallsOneRowASecondWithNoInput) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  ann.play();
  const int start = ann.board().falling->pivot.y;
  rig.wait(999);
  EXPECT_EQ(ann.board().falling->pivot.y, start);
  rig.wait(2001);
  EXPECT_EQ(ann.board().falling->pivot.y, start - 3);
}

TEST(Solo, AGameThatTopsOutIsSavedWithAReplayThatGivesItsLastBoard) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  ann.play();
  ann.clear_lines(20);
  rig.wait(400'000);
  EXPECT_EQ(ann.result().standings(0).ending(), pb::ENDING_TOPPED_OUT);
  EXPECT_EQ(ann.saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(ann.saving().rank(), 1U);
  EXPECT_EQ(ann.top().entries(0).lines(), ann.snapshot().lines());
  EXPECT_EQ(replay::verify(ann.replay(ann.table().game_id())).value()[0].board(), ann.board());
}

TEST(Solo, TheSeedIsInNothingThatIsSentBeforeTheEnd) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  ann.play();
  ann.clear_lines(8);
  ann.send([&](pb::ClientMessage& m) { m.mutable_replay()->set_game_id(ann.table().game_id()); });
  EXPECT_EQ(ann.refusal(), pb::Refusal::NO_SUCH_REPLAY);
  ann.resign();
  std::string sent;
  for (const pb::ServerMessage& message : ann.inbox().messages) sent += message.SerializeAsString();
  const std::string seed = ann.replay(ann.table().game_id()).seed();
  EXPECT_EQ(sent.find(seed.substr(0, 8)), std::string::npos);
  EXPECT_EQ(sent.find(seed.substr(8)), std::string::npos);
}

TEST(Solo, AGameLeftOrRestartedIsSavedOnlyWithALine) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  ann.play();
  ann.play();
  EXPECT_EQ(ann.saving().state(), pb::Saving::NOT_KEPT);
  ann.clear_lines(1);
  ann.play();
  EXPECT_EQ(ann.saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(ann.snapshot().locks(), 0U);
  ann.clear_lines(1);
  ann.leave();
  EXPECT_EQ(ann.top().entries_size(), 2);
}

TEST(Solo, APauseStopsTheClockAndHidesTheFieldFromEveryone) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  HallClient watcher(rig, "");
  ann.play();
  watcher.watch("Ann");
  ann.act(pb::ACTION_DROP);
  rig.wait(1500);
  ann.act(pb::ACTION_NONE);
  const rules::Board before = ann.board();
  ann.pause(true);
  ann.act(pb::ACTION_DROP);
  rig.wait(60'000);
  HallClient latecomer(rig, "");
  latecomer.watch("Ann");
  for (const HallClient* client : {&ann, &watcher, &latecomer}) {
    EXPECT_TRUE(client->snapshot().paused());
    EXPECT_TRUE(client->snapshot().field().empty() && client->snapshot().next().empty());
  }
  ann.pause(false);
  EXPECT_EQ(ann.board(), before);
  rig.wait(500);
  EXPECT_EQ(ann.board().falling->pivot.y, before.falling->pivot.y - 1);
}

TEST(Solo, ASprintCannotBePausedAndRanksOnlyAtFortyLines) {
  HallRig rig;
  HallClient ann(rig, "Ann", 0, true);
  ann.play(pb::MODE_SPRINT);
  ann.pause(true);
  EXPECT_EQ(ann.refusal(), pb::Refusal::CANNOT_PAUSE);
  ann.clear_lines(5);
  ann.play(pb::MODE_SPRINT);
  EXPECT_EQ(ann.saving().rank(), 0U);
  ann.clear_lines(40);
  EXPECT_EQ(ann.board().ending, rules::Ending::Goal);
  ASSERT_EQ(ann.top(pb::MODE_SPRINT, pb::VIEW_BOTS).entries_size(), 1);
  EXPECT_EQ(ann.top(pb::MODE_SPRINT, pb::VIEW_BOTS).entries(0).time_ms(), ann.snapshot().time_ms());
  EXPECT_EQ(ann.top(pb::MODE_CLASSIC, pb::VIEW_BOTS).entries_size(), 0);
}

TEST(Solo, AScriptUnderAPersonsNameIsToldThatItRanksAmongTheBots) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  HallClient follower(rig, "");
  follower.top(pb::MODE_SPRINT, pb::VIEW_BOTS, true);
  ann.play(pb::MODE_SPRINT);
  ann.clear_lines(40);
  rig.wait(1000);
  EXPECT_EQ(ann.saving().flag(), pb::FLAG_INSTANT_KEYS);
  EXPECT_TRUE(follower.last(Kind::kTop).top().entries(0).flagged());
  EXPECT_EQ(ann.top(pb::MODE_SPRINT).entries_size(), 0);
}

TEST(Solo, PracticeIsNotRankedAndBotsRankApart) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  ann.play();
  ann.send([](pb::ClientMessage& m) { m.mutable_practice(); });
  ann.top_out();
  EXPECT_EQ(ann.saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(ann.saving().rank(), 0U);
  HallClient robot(rig, "Robot", 0, true);
  robot.play();
  robot.top_out();
  EXPECT_EQ(ann.top().entries_size(), 0);
  EXPECT_TRUE(ann.top(pb::MODE_CLASSIC, pb::VIEW_BOTS).entries(0).bot());
}

TEST(Solo, ARefusedRequestLeavesTheGameAlone) {
  HallRig rig;
  HallClient ann(rig, "Ann");
  ann.play();
  ann.play(static_cast<pb::Mode>(42));
  ann.watch("Nobody");
  ann.watch_room("Nowhere");
  ann.create_room("Big", 101);
  EXPECT_EQ(ann.inbox().count(Kind::kRefusal), 4U);
  EXPECT_EQ(ann.inbox().count(Kind::kResult), 0U);
}

TEST(Solo, WhileStorageFailsPlayGoesOnAndTheResultIsSavedLater) {
  HallRig rig({.unsaved_results = 2});
  HallClient ann(rig, "Ann");
  rig.storage_fails = true;
  for (int game = 0; game < 2; ++game) {
    ann.play();
    ann.clear_lines(12);
    ann.top_out();
    EXPECT_EQ(ann.saving().state(), pb::Saving::NOT_YET);
  }
  ann.play();
  EXPECT_EQ(ann.refusal(), pb::Refusal::STORAGE_UNAVAILABLE);
  rig.wait(10'000);
  EXPECT_EQ(ann.inbox().count(Kind::kSaving), 2U);
  rig.storage_fails = false;
  rig.wait(1000);
  EXPECT_EQ(ann.saving().state(), pb::Saving::SAVED);
  EXPECT_EQ(ann.top().entries_size(), 2);
  EXPECT_EQ(replay::verify(ann.replay(ann.table().game_id())).value()[0].board(), ann.board());
}

TEST(Leaderboard, AnOpenPageUpdatesWhenItChangesAndOnlyThen) {
  HallRig rig;
  HallClient reader(rig, "");
  HallClient ann(rig, "Ann");
  EXPECT_EQ(reader.top(pb::MODE_CLASSIC, pb::VIEW_PLAYERS, true).entries_size(), 0);
  for (int game = 0; game < 3; ++game) {
    ann.play();
    ann.top_out();
    rig.wait(1000);
  }
  EXPECT_EQ(reader.inbox().count(Kind::kTop), 2U);
  EXPECT_EQ(reader.last(Kind::kTop).top().entries(0).name(), "Ann");

  reader.top(pb::MODE_CLASSIC, pb::VIEW_PLAYERS, false);
  ann.play();
  ann.clear_lines(1);
  ann.resign();
  rig.wait(1000);
  EXPECT_EQ(reader.inbox().count(Kind::kTop), 3U);
}

}  // namespace
}  // namespace tenwide::test
