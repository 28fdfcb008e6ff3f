#include <gtest/gtest.h>

#include "common/wire/snapshot.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class Timing : public testing::Test {
 protected:
  Timing() { ann.play(); }

  HallRig rig;
  HallClient ann{rig, "Ann", 1000};
};

TEST_F(Timing, AnInputHappensAtItsStamp) {
  rig.wait(900);
  ann.act(pb::ACTION_SOFT, 300);
  EXPECT_EQ(ann.board().time, 300);
  EXPECT_EQ(ann.board().step_due, 1300);
  EXPECT_EQ(wire::wall_of(ann.snapshot()), 900);
}

TEST_F(Timing, NoStampMeansNow) {
  rig.wait(900);
  ann.act(pb::ACTION_NONE);
  EXPECT_EQ(ann.board().time, 900);
}

TEST_F(Timing, AStampCannotRewindTheBoardOrRunAheadOfTheServer) {
  rig.wait(500);
  ann.act(pb::ACTION_NONE, 99'000);
  EXPECT_EQ(ann.board().time, 600);
  ann.act(pb::ACTION_LEFT, 100);
  EXPECT_EQ(ann.board().time, 600);
}

TEST_F(Timing, SilenceIsNoPause) {
  const int start = ann.board().falling->pivot.y;
  rig.wait(5500);
  EXPECT_EQ(ann.board().falling->pivot.y, start - 4);
  ann.act(pb::ACTION_NONE, 0);
  EXPECT_EQ(ann.board().time, 4500);
}

TEST_F(Timing, PausingAgainAndAgainGainsOneTrailInAll) {
  for (int blink = 0; blink < 10; ++blink) {
    rig.wait(700);
    ann.pause(true);
    rig.wait(50);
    ann.pause(false);
  }
  ann.act(pb::ACTION_NONE, 0);
  EXPECT_EQ(ann.board().time, 6000);
}

TEST_F(Timing, SoDoesComingBackAgainAndAgain) {
  for (int blink = 1; blink <= 10; ++blink) {
    rig.wait(700);
    HallClient again(rig, "Ann", 1000);
    again.resume();
    again.pause(false);
    EXPECT_EQ(again.board().time, std::max(0, 700 * blink - 1000));
  }
}

TEST_F(Timing, AfterAPauseTheClockGoesOnFromTheBoardAndWinsBackTheTrail) {
  rig.wait(1500);
  ann.pause(true);
  rig.wait(5000);
  ann.pause(false);
  EXPECT_EQ(wire::wall_of(ann.snapshot()), 500);
  rig.wait(10'000);
  ann.act(pb::ACTION_NONE, 0);
  EXPECT_EQ(ann.board().time, 10'500);
  EXPECT_EQ(wire::wall_of(ann.snapshot()), 11'500);
}

TEST_F(Timing, ATrailIsAtMostASecond) {
  HallClient greedy(rig, "Greedy", 60'000);
  greedy.play();
  rig.wait(5500);
  greedy.act(pb::ACTION_NONE, 0);
  EXPECT_EQ(greedy.board().time, 4500);
}

TEST_F(Timing, AnInputForAPieceThatHasLockedIsAcknowledgedAndDropped) {
  const std::uint32_t first_piece = ann.snapshot().aim();
  ann.act(pb::ACTION_DROP, 0, first_piece, 1);
  ann.act(pb::ACTION_DROP, 0, first_piece, 2);
  EXPECT_EQ(ann.snapshot().locks(), 1U);
  EXPECT_EQ(ann.snapshot().ack(), 2U);
}

TEST_F(Timing, AnInputIsAppliedOnce) {
  ann.act(pb::ACTION_DROP, {}, {}, 5);
  ann.act(pb::ACTION_DROP, {}, {}, 5);
  ann.act(pb::ACTION_DROP, {}, {}, 4);
  EXPECT_EQ(ann.snapshot().locks(), 1U);
}

TEST_F(Timing, InputsForAnEarlierTableAreDropped) {
  const std::uint32_t earlier = ann.table().serial();
  ann.play();
  ann.send([&](pb::ClientMessage& m) {
    m.mutable_inputs()->set_table(earlier);
    m.mutable_inputs()->add_inputs()->set_action(pb::ACTION_DROP);
  });
  EXPECT_EQ(ann.snapshot().locks(), 0U);
}

}  // namespace
}  // namespace tenwide::test
