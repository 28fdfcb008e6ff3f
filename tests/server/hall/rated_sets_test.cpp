#include <gtest/gtest.h>

#include "server/hall/pairing.hpp"
#include "tests/server/hall/client.hpp"

namespace tenwide::test {
namespace {

class RatedSet : public testing::Test {
 protected:
  void meet() {
    ann.quick_match();
    bob.quick_match();
    rig.wait(3000);
  }
  void lose_a_real_match(HallClient& loser) {
    for (int piece = 0; piece < 10; ++piece) {
      rig.wait(500);
      for (HallClient* const player : {&ann, &bob}) player->place_piece();
    }
    loser.resign();
    rig.wait(100);
  }
  void wait_for_the_next_match() { rig.wait(10'000); }
  int rated_players() { return ann.top(pb::MODE_VERSUS).entries_size(); }

  HallRig rig;
  HallClient ann{rig, current_hello_from("Ann")};
  HallClient bob{rig, current_hello_from("Bob")};
};

TEST_F(RatedSet, IsFirstToThreeAndMovesTheRatingsOnce) {
  meet();
  for (HallClient* const loser : {&ann, &bob, &bob, &ann}) {
    lose_a_real_match(*loser);
    EXPECT_FALSE(ann.saving().has_rating());
    loser->ready(false);
    wait_for_the_next_match();
  }
  EXPECT_EQ(rated_players(), 0);
  lose_a_real_match(bob);
  EXPECT_EQ(ann.result().set().matches(), 5U);
  // Glicko-2 for one win between two new players.
  EXPECT_EQ(ann.saving().rating(), 1662);
  EXPECT_EQ(bob.saving().rating(), 1338);

  ann.ready();
  bob.ready();
  rig.wait(1000);
  EXPECT_EQ(bob.room().members(0).rating(), 1662);
  EXPECT_FALSE(bob.room().has_set());
}

TEST_F(RatedSet, IsLostByLeavingAMatchWhateverTheScore) {
  meet();
  for (int match = 0; match < 2; ++match) {
    lose_a_real_match(ann);
    wait_for_the_next_match();
  }
  bob.leave();
  EXPECT_TRUE(ann.result().set().forfeited());
  EXPECT_EQ(ann.saving().rating(), 1662);
  EXPECT_EQ(bob.saving().rating(), 1338);
}

TEST_F(RatedSet, IsLostByLeavingBetweenMatchesOrByStayingAway) {
  meet();
  lose_a_real_match(ann);
  bob.leave();
  EXPECT_EQ(ann.result().set().sides(ann.result().set().winner()).name(), "Ann");
  EXPECT_EQ(ann.saving().rating(), 1662);
  rig.wait(100);
  EXPECT_FALSE(ann.room().members(0).ready());

  meet();
  rig.wait(6000);
  lose_a_real_match(bob);
  ann.disconnect();
  rig.wait(19'000);
  EXPECT_FALSE(bob.saving().has_rating());
  rig.wait(2000);
  EXPECT_GT(bob.saving().rating_change(), 0);
}

TEST_F(RatedSet, LeftAtOnceGainsTheWinnerNothing) {
  meet();
  bob.leave();
  EXPECT_TRUE(ann.saving().early_forfeit());
  EXPECT_EQ(ann.saving().rating_change(), 0);
  EXPECT_LT(bob.saving().rating_change(), 0);
}

TEST_F(RatedSet, IsNotRatedIfAnyOfItsMatchesIsFlagged) {
  meet();
  while (ann.board().locks < 100) ann.place_piece();
  bob.resign();
  rig.wait(100);
  ASSERT_EQ(ann.saving().flag(), pb::FLAG_SPEED);
  for (int match = 0; match < 2; ++match) {
    wait_for_the_next_match();
    lose_a_real_match(bob);
  }
  EXPECT_TRUE(bob.saving().opponent_flagged());
  EXPECT_EQ(rated_players(), 0);
}

TEST_F(RatedSet, IsASingleMatchWithAClientOfTheFirstRelease) {
  HallClient old(rig, "Old");
  ann.quick_match();
  old.quick_match();
  rig.wait(3000);
  ann.resign();
  rig.wait(100);
  EXPECT_FALSE(ann.result().has_set());
  EXPECT_TRUE(old.saving().has_rating());
}

TEST_F(RatedSet, ARatingIsKnownOnANewConnectionAndKeepsUnevenPlayersApartForAWhile) {
  meet();
  lose_a_real_match(bob);
  bob.leave();
  ann.leave();
  HallClient strong(rig, current_hello_from("Ann"));
  strong.quick_match();
  bob.quick_match();
  rig.wait(4000);
  EXPECT_EQ(strong.inbox().count(Kind::kJoined), 0U);
  rig.wait(1000);
  EXPECT_EQ(strong.room().members_size(), 2);
}

TEST_F(RatedSet, ABotCanBeTakenInsteadOfWaitingAndIsNotRated) {
  const auto against_bot = [](pb::ClientMessage& m) { m.mutable_quick_match()->set_against_bot(true); };
  ann.quick_match();
  ann.send(against_bot);
  bob.quick_match();
  rig.wait(3000);
  EXPECT_TRUE(ann.table().seats(1).bot());
  EXPECT_FALSE(ann.room().rated());
  EXPECT_EQ(bob.rooms().total(), 0U);

  HallRig without_bots({.bots = 0});
  HallClient cat(without_bots, current_hello_from("Cat"));
  cat.play();
  cat.send(against_bot);
  EXPECT_EQ(cat.refusal(), pb::Refusal::TOO_MANY_BOTS);
  EXPECT_EQ(cat.inbox().count(Kind::kResult), 0U);
}

TEST(Pairing, TakesTheNearestRatingAndAnyAfterEightSeconds) {
  hall::Peer low{.rating = 100};
  hall::Peer high{.rating = 3000};
  hall::Peer near{.rating = 2950, .queued_at = 1000};
  hall::Peer nearest{.rating = 2990, .queued_at = 1000};
  EXPECT_EQ(hall::next_pair(std::array{&low, &high, &near, &nearest}, 1000), (std::array{&high, &nearest}));
  EXPECT_FALSE(hall::next_pair(std::array{&low, &high}, 7999));
  EXPECT_EQ(hall::next_pair(std::array{&low, &high}, 8000), (std::array{&low, &high}));
  EXPECT_LT(hall::bot_for(low).level(), hall::bot_for(high).level());
  EXPECT_LT(hall::bot_for(low).pieces_per_minute(), hall::bot_for(high).pieces_per_minute());
}

}  // namespace
}  // namespace tenwide::test
