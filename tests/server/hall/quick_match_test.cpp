#include <gtest/gtest.h>

#include <deque>

#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class QuickMatch : public testing::Test {
 protected:
  HallRig rig;
  HallClient ann{rig, "Ann"};
  HallClient bob{rig, "Bob"};
  HallClient cat{rig, "Cat"};
};

TEST_F(QuickMatch, BetweenPeopleMovesTheirRatingsOnceWhoeverDisconnects) {
  cat.quick_match();
  cat.disconnect();
  ann.quick_match();
  EXPECT_EQ(ann.inbox().count(Kind::kWaiting), 1U);
  bob.quick_match();
  rig.wait(3000);
  for (int piece = 0; piece < 10; ++piece) {
    rig.wait(500);
    for (HallClient* const player : {&ann, &bob}) player->place_piece();
  }
  rig.storage_fails = true;
  bob.disconnect();
  rig.wait(25'000);
  rig.storage_fails = false;
  rig.wait(2000);
  EXPECT_GT(ann.saving().rating_change(), 0);
  EXPECT_EQ(ann.saving().rating(), 1500 + ann.saving().rating_change());
  EXPECT_TRUE(ann.saving().provisional());
  const pb::Top top = ann.top(pb::MODE_VERSUS);
  ASSERT_EQ(top.entries_size(), 2);
  EXPECT_EQ(top.entries(0).score(), ann.saving().rating());
  EXPECT_EQ(top.entries(1).score(), 1500 - ann.saving().rating_change());

  HallClient again(rig, "Bob");
  again.resume(bob.table().game_id());
  EXPECT_EQ(again.saving().rating(), top.entries(1).score());
}

TEST_F(QuickMatch, GivingUpAtOnceCostsTheLeaverAndGainsTheWinnerNothing) {
  ann.quick_match();
  bob.quick_match();
  rig.wait(3000);
  bob.resign();
  rig.wait(100);
  EXPECT_TRUE(ann.saving().early_forfeit());
  EXPECT_EQ(ann.saving().rating_change(), 0);
  EXPECT_LT(bob.saving().rating_change(), 0);
}

TEST_F(QuickMatch, WithABotIsNotRated) {
  HallClient robot(rig, "Robot", 0, true);
  ann.quick_match();
  robot.quick_match();
  rig.wait(3000);
  robot.top_out();
  rig.wait(100);
  EXPECT_EQ(ann.saving().state(), pb::Saving::SAVED);
  EXPECT_FALSE(ann.saving().has_rating());
}

TEST_F(QuickMatch, ANewConnectionTakesItsNamesPlaceInTheQueue) {
  ann.quick_match();
  HallClient twin(rig, "Ann");
  twin.quick_match();
  EXPECT_EQ(ann.refusal(), pb::Refusal::TAKEN_OVER);
  EXPECT_EQ(twin.inbox().count(Kind::kWaiting), 1U);
  EXPECT_EQ(twin.inbox().count(Kind::kJoined), 0U);
}

TEST_F(QuickMatch, NobodyIsPairedWithASilentLink) {
  ann.quick_match();
  ann.fall_silent();
  rig.wait(3000);
  bob.quick_match();
  EXPECT_EQ(bob.inbox().count(Kind::kJoined), 0U);
}

TEST_F(QuickMatch, APlayerLeftInTheCountdownGetsTheNextOpponent) {
  ann.quick_match();
  bob.quick_match();
  cat.quick_match();
  bob.leave();
  rig.wait(3000);
  EXPECT_EQ(ann.table().game_id(), cat.table().game_id());
  EXPECT_EQ(bob.rooms().total(), 1U);
}

TEST_F(QuickMatch, APlayerLeftAfterAMatchGetsTheNextOpponentOnceReady) {
  ann.quick_match();
  bob.quick_match();
  rig.wait(4000);
  bob.leave();
  cat.quick_match();
  rig.wait(10'000);
  EXPECT_EQ(cat.inbox().count(Kind::kJoined), 0U);
  ann.ready();
  rig.wait(3000);
  EXPECT_EQ(ann.table().game_id(), cat.table().game_id());
  EXPECT_EQ(ann.room().members(0).wins() + ann.room().members(1).wins(), 0U);
}

TEST_F(QuickMatch, OfThreeWhoAreLeftAtOnceTheThirdGoesOnWaiting) {
  std::deque<HallClient> leavers;
  for (HallClient* const player : {&ann, &bob, &cat}) {
    player->quick_match();
    leavers.emplace_back(rig, "Leaver " + std::to_string(leavers.size())).quick_match();
  }
  for (HallClient& leaver : leavers) leaver.disconnect();
  rig.wait(23'000);
  EXPECT_EQ(ann.table().game_id(), bob.table().game_id());
  EXPECT_EQ(cat.room().members_size(), 1);
}

TEST_F(QuickMatch, TwoWhoWereLeftGetEachOther) {
  HallClient dan(rig, "Dan");
  for (HallClient* const player : {&ann, &bob, &cat, &dan}) player->quick_match();
  bob.leave();
  dan.disconnect();
  rig.wait(23'000);
  EXPECT_EQ(ann.table().game_id(), cat.table().game_id());
}

}  // namespace
}  // namespace tenwide::test
