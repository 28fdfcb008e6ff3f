#include <gtest/gtest.h>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class Silence : public testing::Test {
 protected:
  HallRig rig;
  HallClient ann{rig, "Ann"};
  HallClient bob{rig, "Bob"};
  HallClient cat{rig, "Cat"};
};

TEST_F(Silence, PausesAGameWithinThreeSecondsAsItThenStood) {
  ann.play(pb::MODE_MARATHON);
  ann.clear_lines(2);
  bob.watch("Ann");
  ann.fall_silent();
  rig.wait(3000);
  EXPECT_TRUE(bob.snapshot().paused());
  EXPECT_EQ(ann.refusal(), pb::Refusal::TIMED_OUT);
  const std::uint32_t paused_at = bob.snapshot().time_ms();

  rig.wait(60'000);
  HallClient again(rig, "Ann");
  again.resume();
  again.pause(false);
  EXPECT_EQ(again.board().time, paused_at);
  EXPECT_EQ(again.board().field, ann.board().field);
}

TEST_F(Silence, IsNotAClientWithNothingToSay) {
  ann.play();
  bob.quick_match();
  rig.wait(60'000);
  EXPECT_FALSE(ann.snapshot().paused());
  EXPECT_FALSE(ann.inbox().closed || bob.inbox().closed);
}

TEST_F(Silence, IsForgivenWhenItIsShort) {
  ann.play();
  for (int stall = 0; stall < 5; ++stall) {
    ann.fall_silent();
    rig.wait(1700);
    ann.inbox().silent_since.reset();
    rig.wait(300);
  }
  EXPECT_FALSE(ann.inbox().closed);
}

TEST_F(Silence, LeavesTheLinkOfASprintOrAMatchToRecover) {
  ann.play(pb::MODE_SPRINT);
  bob.quick_match();
  cat.quick_match();
  for (HallClient* const player : {&ann, &bob}) player->fall_silent();
  rig.wait(10'000);
  EXPECT_FALSE(ann.inbox().closed || bob.inbox().closed);
}

TEST_F(Silence, DoesNotKeepItsNameFromPlayingElsewhere) {
  ann.join_room("Den");
  ann.fall_silent();
  rig.wait(2000);
  HallClient again(rig, "Ann");
  again.play();
  EXPECT_EQ(again.table().seats_size(), 1);
  EXPECT_EQ(ann.refusal(), pb::Refusal::TAKEN_OVER);
}

}  // namespace
}  // namespace tenwide::test
