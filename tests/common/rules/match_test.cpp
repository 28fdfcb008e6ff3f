#include "common/rules/match.hpp"

#include <gmock/gmock.h>
#include "tests/support/modes.hpp"

namespace tenwide::rules {
namespace {

using testing::ElementsAre;

void top_out_at(Match& match, std::size_t seat, Millis time) {
  match.advance(seat, time, time);
  while (!match.board(seat).over()) match.apply(seat, Action::Drop, time);
}

TEST(Match, EveryoneGetsTheSamePieces) {
  const Match match(test::mode("versus"), {5, 6}, 3);
  EXPECT_EQ(match.board(0), match.board(2));
}

TEST(Match, NobodyWinsUntilTheirBoardHasPassedTheLastTopOut) {
  Match match(test::mode("classic"), {1, 1}, 2);
  top_out_at(match, 0, 900);
  match.advance(1, 900, 900);
  EXPECT_FALSE(match.settle());
  match.advance(1, 901, 901);
  EXPECT_TRUE(match.settle());
  EXPECT_EQ(match.board(1).ending, Ending::Survived);
  EXPECT_THAT(match.places(), ElementsAre(2, 1));
}

TEST(Match, ATrailingBoardThatToppedOutEarlierLoses) {
  Match match(test::mode("classic"), {1, 1}, 2);
  top_out_at(match, 0, 900);
  top_out_at(match, 1, 400);
  EXPECT_TRUE(match.settle());
  EXPECT_THAT(match.places(), ElementsAre(1, 2));
}

TEST(Match, EqualTimesShareAPlace) {
  Match match(test::mode("versus"), {1, 1}, 4);
  top_out_at(match, 0, 100);
  top_out_at(match, 1, 500);
  top_out_at(match, 3, 500);
  match.advance(2, 501, 501);
  EXPECT_TRUE(match.settle());
  EXPECT_THAT(match.places(), ElementsAre(4, 2, 1, 2));
}

TEST(Match, AClassicMatchSendsEveryoneGrowingGarbageAfterFiveMinutes) {
  Match match(test::mode("classic"), {1, 1}, 2);
  match.send_overtime_garbage(299'999);
  EXPECT_EQ(match.board(0).pending_rows(), 0);
  match.send_overtime_garbage(300'000);
  EXPECT_EQ(match.board(0).pending_rows(), 1);
  match.send_overtime_garbage(330'000);
  EXPECT_EQ(match.board(0).pending_rows(), 1 + 1 + 1 + 2);
  EXPECT_EQ(match.board(1).pending, match.board(0).pending);
}

TEST(Match, ASoloGameGetsNoGarbage) {
  EXPECT_EQ(Match(test::mode("classic"), {1, 1}, 1).next_overtime_garbage(), std::nullopt);
}

}  // namespace
}  // namespace tenwide::rules
