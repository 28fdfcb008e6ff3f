#include <algorithm>
#include <array>

#include "common/replay/playback.hpp"
#include "common/wire/values.hpp"
#include "server/store/admin.hpp"
#include "server/store/glicko.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/server/store/script.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::store {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Ratings = StoreRig;

TEST(Glicko, GivesGlickmansWorkedExample) {
  const std::array<RatedGame, 3> games{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const Rating after = rated_after({1500, 200, 0.06}, games);
  // The paper rounds each step to four places.
  EXPECT_NEAR(after.rating, 1464.06, 0.02);
  EXPECT_NEAR(after.deviation, 151.52, 0.01);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, StaysInBoundsAfterTheGreatestUpset) {
  const RatedGame game{{9000, 30}, 1};
  const Rating after = rated_after({100, 350, 0.06}, {&game, 1});
  EXPECT_GT(after.rating, 100);
  EXPECT_LT(after.rating, 1000);
  EXPECT_LE(after.deviation, 350.001);
}

TEST_F(Ratings, MoveOnceForEachMatch) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    const Recorded answer = record(rated_record(1, "Ada", "Bob"));
    ASSERT_EQ(answer.ratings.size(), 2U);
    EXPECT_EQ(answer.ratings[0].before, 1500);
    EXPECT_EQ(answer.ratings[0].after, 1662);
    EXPECT_EQ(answer.ratings[1].after, 1338);
    reopen();
  }
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1662", "Bob 1338"));
}

TEST_F(Ratings, StandBesideTheLatestMatch) {
  record_all({rated_record(1, "Ada", "Bob"), rated_record(2, "Cy", "Ada")});
  const pb::Top own = top(test::mode("versus"), pb::VIEW_GAMES, "ada");
  ASSERT_EQ(own.entries_size(), 1);
  EXPECT_EQ(own.entries(0).game_id(), numbered_id(2));
  EXPECT_EQ(own.entries(0).lines(), 3U);
  EXPECT_EQ(rows(test::mode("versus"), pb::VIEW_PLAYERS), rows(test::mode("versus")));
  EXPECT_THAT(rows(test::mode("versus"), pb::VIEW_BOTS), IsEmpty());
}

TEST_F(Ratings, HaveTheSameRankInAPlayersOwnViewAsInTheList) {
  record_all({rated_record(1, "Ada", "Bob"), rated_record(2, "Cy", "Di"), rated_record(3, "Ed", "Ada")});
  const pb::Top all = top(test::mode("versus"), pb::VIEW_GAMES, "");
  ASSERT_EQ(all.entries_size(), 5);
  for (const pb::Top::Entry& entry : all.entries()) {
    const pb::Top own = top(test::mode("versus"), pb::VIEW_GAMES, text::parse_name(entry.name())->key);
    EXPECT_EQ(own.entries(0).rank(), entry.rank()) << entry.name();
  }
}

TEST_F(Ratings, TakeASharedPlaceForADraw) {
  Record draw = rated_record(1, "Ada", "Bob");
  draw.replay.mutable_seats(1)->mutable_standing()->set_place(1);
  record(draw);
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1500", "Bob 1500"));
}

TEST_F(Ratings, IgnoreAMatchThatIsNotRated) {
  Record friendly = rated_record(1, "Ada", "Bob");
  friendly.rated = false;
  EXPECT_THAT(record(friendly).ratings, IsEmpty());
  EXPECT_THAT(rows(test::mode("versus")), IsEmpty());
}

TEST_F(Ratings, AreGivenBackWhenAMatchIsRemoved) {
  record_all({rated_record(1, "Ada", "Bob"), rated_record(2, "Cheat", "Ada")});
  remove_game(location, numbered_id(2));
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1662", "Bob 1338"));
  EXPECT_EQ(top(test::mode("versus")).entries(0).game_id(), numbered_id(1));
  EXPECT_EQ(record(rated_record(3, "Cheat", "Bob")).ratings[0].before, 1500);
}

int change_of(const Recorded& answer, int seat) {
  return answer.ratings.at(seat).after - answer.ratings.at(seat).before;
}

TEST_F(Ratings, GoOnlyDownWhenAPlayerGivesUpBeforeTheTenthPiece) {
  const Recorded early = record(scripted_match(1, "Ada", {.pieces = 12}, "Sock", {.pieces = 9}));
  EXPECT_TRUE(early.early_forfeit);
  EXPECT_THAT(rows(test::mode("versus")), ElementsAre("Ada 1500", "Sock 1338"));

  const Recorded played = record(scripted_match(2, "Cy", {.pieces = 10}, "Di", {.pieces = 12}));
  EXPECT_FALSE(played.early_forfeit);
  EXPECT_EQ(change_of(played, 1), 162);
}

TEST_F(Ratings, DoNotCountPiecesThatFellWhileThePlayerWasAway) {
  Record match = scripted_match(1, "Ada", {.pieces = 12}, "Gone", {.pieces = 0});
  rules::Game abandoned = replay::opening_game(match.replay).value();
  abandoned.advance_to(3'600'000);
  ASSERT_GE(abandoned.board().locks, 10);
  pb::ReplaySeat& seat = *match.replay.mutable_seats(1);
  seat.clear_events();
  seat.mutable_standing()->MergeFrom(wire::standing_of(abandoned.board()));
  const Recorded answer = record(match);
  EXPECT_EQ(change_of(answer, 0), 0);
  EXPECT_LT(change_of(answer, 1), 0);
}

TEST_F(Ratings, MoveLessWithEachMatchOfOnePairInADay) {
  std::vector<int> stakes;
  for (int number = 1; number <= 12; ++number) {
    const Record match =
        number % 2 == 0 ? rated_record(number, "Ada", "Bob") : rated_record(number, "Bob", "Ada");
    stakes.push_back(change_of(record(match), 0));
  }
  EXPECT_TRUE(std::ranges::is_sorted(stakes, std::greater()));
  EXPECT_EQ(stakes.back(), 0);
  EXPECT_GT(change_of(record(rated_record(13, "Ada", "Cy")), 0), 50);
  EXPECT_GT(change_of(record(rated_record(12 + 24 * 3'600'000, "Bob", "Ada")), 0), 50);
}

TEST_F(Ratings, AreProvisionalAndListedLastUntilTheyRestOnThreeOpponents) {
  reopen({.retention = {.replay_mib = 0, .old_results = 0}});
  for (int number = 1; number <= 5; ++number) record(rated_record(number, "Farmer", "Sock"));
  record(scripted_match(6, "Farmer", {.pieces = 1}, "Quitter", {.pieces = 0}));
  EXPECT_TRUE(record(rated_record(7, "Farmer", "Ada")).ratings.at(0).provisional);
  EXPECT_TRUE(record(rated_record(8, "Bob", "Ada")).ratings.at(1).provisional);
  EXPECT_FALSE(record(rated_record(9, "Cy", "Ada")).ratings.at(1).provisional);

  const pb::Top settled = top(test::mode("versus"));
  EXPECT_EQ(settled.entries(0).name(), "Ada");
  EXPECT_FALSE(settled.entries(0).provisional());
  EXPECT_GT(settled.entries(1).score(), settled.entries(0).score());
  EXPECT_TRUE(settled.entries(1).provisional());
  EXPECT_TRUE(top(test::mode("versus"), pb::VIEW_GAMES, "Farmer").entries(0).provisional());

  remove_game(location, numbered_id(9));
  EXPECT_TRUE(top(test::mode("versus"), pb::VIEW_GAMES, "Ada").entries(0).provisional());
}

TEST_F(Ratings, AreReportedAsTheyWereWhenAskedForAgain) {
  const Record match = scripted_match(1, "Ada", {.pieces = 1}, "Bob", {.pieces = 0});
  record(match);
  record_all({rated_record(2, "Bob", "Cy"), rated_record(3, "Bob", "Di"), rated_record(4, "Bob", "Ed")});
  reopen();
  for (const Recorded& again :
       {record(match), std::get<ResultFound>(*store->serve(FindResult{1, numbered_id(1)})).result}) {
    EXPECT_TRUE(again.early_forfeit);
    EXPECT_THAT(again.keys, ElementsAre("ada", "bob"));
    EXPECT_EQ(again.ratings.at(1).after, 1338);
    EXPECT_TRUE(again.ratings.at(1).provisional);
  }
}

}  // namespace
}  // namespace tenwide::store
