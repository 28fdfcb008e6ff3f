#include <gmock/gmock.h>

#include "tests/server/hall/client.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::test {
namespace {

class Draining : public testing::Test {
 protected:
  void drain(Millis longest = 5 * kMinute) { rig.order(act_of(pb::Moderate::DRAIN, "", "", longest)); }
  void join() {
    ann.join_room("Den");
    bob.join_room("Den");
  }

  HallRig rig;
  HallClient ann{rig, current_hello_from("Ann")};
  HallClient bob{rig, current_hello_from("Bob")};
};

TEST_F(Draining, WarnsEveryoneAndStartsNothingNew) {
  join();
  drain();
  EXPECT_EQ(ann.last(Kind::kNotice).notice().in_ms(), 5 * kMinute);
  EXPECT_EQ(ann.room().phase(), pb::PHASE_WAITING) << "the countdown should have stopped";
  rig.wait(4000);
  HallClient late(rig, current_hello_from("Late"));
  EXPECT_EQ(late.last(Kind::kNotice).notice().in_ms(), 5 * kMinute - 4000);
  late.play();
  late.quick_match();
  late.create_room("Other", 2);
  late.join_room("Another");
  ann.send([](pb::ClientMessage& message) { message.mutable_start_match(); });
  EXPECT_EQ(rig.hall().metrics().refusals_by_code.at(pb::Refusal::DRAINING), 5U);
  EXPECT_EQ(rig.hall().metrics().games_started, 0U);
}

TEST_F(Draining, WaitsForAMatchAndForItsResultToBeRead) {
  join();
  rig.wait(4000);
  drain();
  rig.wait(20'000);
  bob.resign();
  rig.wait(1000);
  ann.ready();
  bob.ready();
  EXPECT_EQ(ann.saving().state(), pb::Saving::SAVED);
  EXPECT_FALSE(rig.drain_is_over);
  rig.wait(5000);
  EXPECT_TRUE(rig.drain_is_over);
  EXPECT_EQ(rig.hall().metrics().games_started, 1U);
}

TEST_F(Draining, LetsARatedSetBePlayedOut) {
  ann.quick_match();
  bob.quick_match();
  rig.wait(4000);
  drain();
  for (int match = 0; match < 3; ++match) {
    EXPECT_FALSE(rig.drain_is_over);
    bob.resign();
    rig.wait(11'000);
  }
  EXPECT_TRUE(ann.saving().has_rating());
  EXPECT_TRUE(rig.drain_is_over);
}

TEST_F(Draining, WaitsForASprintButNoLongerThanItsTime) {
  ann.play(pb::MODE_SPRINT);
  drain(20'000);
  rig.wait(19'000);
  EXPECT_FALSE(rig.drain_is_over);
  rig.wait(1500);
  EXPECT_TRUE(rig.drain_is_over);
}

TEST_F(Draining, LeavesAGameThatCanBePausedToTheNextStart) {
  ann.play(pb::MODE_CLASSIC);
  drain();
  rig.wait(5500);
  EXPECT_TRUE(rig.drain_is_over);
  rig.restart(true);
  EXPECT_TRUE(HallClient(rig, "Ann").last(Kind::kWelcome).welcome().has_resumable());
}

}  // namespace
}  // namespace tenwide::test
