#include <array>

#include "server/store/admin.hpp"
#include "server/store/glicko.hpp"
#include "tests/server/store/rig.hpp"

namespace tenwide::store {
namespace {

using rules::Mode;
using testing::ElementsAre;
using testing::IsEmpty;

using Ratings = StoreRig;

TEST(Glicko, GivesGlickmansWorkedExample) {
  const std::array<Bout, 3> bouts{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const Rating after = rated_after({1500, 200, 0.06}, bouts);
  // The paper rounds each step to four places.
  EXPECT_NEAR(after.rating, 1464.06, 0.02);
  EXPECT_NEAR(after.deviation, 151.52, 0.01);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, StaysInBoundsAfterTheGreatestUpset) {
  const Bout bout{{9000, 30}, 1};
  const Rating after = rated_after({100, 350, 0.06}, {&bout, 1});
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
  EXPECT_THAT(rows(Mode::Versus), ElementsAre("Ada 1662", "Bob 1338"));
}

TEST_F(Ratings, StandBesideTheLatestMatch) {
  record_all({rated_record(1, "Ada", "Bob"), rated_record(2, "Cy", "Ada")});
  const pb::Top own = top(Mode::Versus, pb::VIEW_GAMES, "ada");
  ASSERT_EQ(own.entries_size(), 1);
  EXPECT_EQ(own.entries(0).game_id(), numbered_id(2));
  EXPECT_EQ(own.entries(0).lines(), 3U);
  EXPECT_EQ(rows(Mode::Versus, pb::VIEW_PLAYERS), rows(Mode::Versus));
  EXPECT_THAT(rows(Mode::Versus, pb::VIEW_BOTS), IsEmpty());
}

TEST_F(Ratings, TakeASharedPlaceForADraw) {
  Record draw = rated_record(1, "Ada", "Bob");
  draw.replay.mutable_seats(1)->mutable_standing()->set_place(1);
  record(draw);
  EXPECT_THAT(rows(Mode::Versus), ElementsAre("Ada 1500", "Bob 1500"));
}

TEST_F(Ratings, IgnoreAMatchThatIsNotRated) {
  Record friendly = rated_record(1, "Ada", "Bob");
  friendly.rated = false;
  EXPECT_THAT(record(friendly).ratings, IsEmpty());
  EXPECT_THAT(rows(Mode::Versus), IsEmpty());
}

TEST_F(Ratings, AreGivenBackWhenAMatchIsRemoved) {
  record_all({rated_record(1, "Ada", "Bob"), rated_record(2, "Cheat", "Ada")});
  remove_game(folder.path(), numbered_id(2));
  EXPECT_THAT(rows(Mode::Versus), ElementsAre("Ada 1662", "Bob 1338"));
  EXPECT_EQ(top(Mode::Versus).entries(0).game_id(), numbered_id(1));
  EXPECT_EQ(record(rated_record(3, "Cheat", "Bob")).ratings[0].before, 1500);
}

}  // namespace
}  // namespace tenwide::store
