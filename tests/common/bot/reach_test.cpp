#include <gtest/gtest.h>

#include <set>

#include "common/bot/finder.hpp"
#include "common/bot/keys.hpp"
#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "tests/common/bot/oracle.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/repeats.hpp"

namespace tenwide::bot {
namespace {

using rules::Action;
using rules::Piece;
using rules::Spin;

std::vector<Landing> list_of(const Reach& reach) {
  std::vector<Landing> landings;
  reach.append_to(landings);
  return landings;
}

std::vector<Landing> landings_of(const rules::Board& board) {
  const Grid grid = Grid::of(board.field);
  return list_of(
      Reach(shapes_of(board.ruleset->mechanics), grid, *board.falling, board.turn_test, Spins::Distinguish));
}

Outcome outcome_at(const rules::SharedRuleset& mode, const Landing& at) {
  return outcome_of(mode, shapes_of(mode->mechanics).placement(at), at.spin);
}

class EitherRules : public testing::TestWithParam<rules::SharedRuleset> {
 protected:
  /// Every other piece is a T, for its spins.
  rules::Game next_game() {
    const Piece piece = random_() % 2 == 0 ? Piece::T : rules::kPieces[random_() % rules::kPieces.size()];
    return game_on_random_field(GetParam(), piece, random_);
  }

  std::mt19937 random_{1};
};

TEST_P(EitherRules, TheFinderListsOnceEachPlaceThatKeysReach) {
  std::set<Spin> spins_met;
  for (int round = 0; round < test::repeats(400); ++round) {
    rules::Game game = next_game();
    if (round % 2 == 0) fidget(game, static_cast<int>(random_() % 60), random_);
    std::multiset<Outcome> expected;
    for (const auto& [outcome, keys] : fewest_keys_by_trial(game.board(), RestMoves::Unlimited)) {
      expected.insert(outcome);
      spins_met.insert(outcome.second);
    }
    std::multiset<Outcome> found;
    for (const Landing& at : landings_of(game.board())) found.insert(outcome_at(GetParam(), at));
    ASSERT_EQ(found, expected) << rules::board_text(game.board());
  }
  EXPECT_EQ(spins_met.size(), GetParam() == test::mode("classic") ? 1U : 3U);
}

TEST_P(EitherRules, APieceAboutToAppearReachesWhatItDoesOnceItHas) {
  const Shapes& shapes = shapes_of(GetParam()->mechanics);
  for (int round = 0; round < 1000; ++round) {
    const rules::Board board = next_game().board();
    const Grid grid = Grid::of(board.field);
    const std::vector<Landing> landings = landings_of(board);
    ASSERT_EQ(list_of(Reach(shapes, grid, board.falling->piece, Spins::Distinguish)), landings);

    std::set<Outcome> cells;
    for (const Landing& at : landings) cells.emplace(outcome_at(GetParam(), at).first, Spin::None);
    ASSERT_EQ(Reach(shapes, grid, board.falling->piece, Spins::Ignore).count(), std::ssize(cells));
  }
}

TEST_P(EitherRules, KeysAreTheFewestAndExistJustWhereTheGameAllows) {
  int out_of_reach = 0;
  for (int round = 0; round < test::repeats(40); ++round) {
    rules::Game start = next_game();
    if (round % 2 == 0) fidget(start, 90, random_);
    const rules::Board& board = start.board();
    const auto fewest = fewest_keys_by_trial(board, RestMoves::Limited);
    for (const Landing& target : landings_of(board)) {
      const auto move = find_keys(board, false, target);
      const auto expected = fewest.find(outcome_at(GetParam(), target));
      ASSERT_EQ(move.has_value(), expected != fewest.end()) << rules::board_text(board);
      out_of_reach += move ? 0 : 1;
      if (!move) continue;
      ASSERT_EQ(std::ssize(move->actions), expected->second) << rules::board_text(board);

      rules::Game game = start;
      for (const Action action : move->actions) {
        ASSERT_EQ(game.board().locks, 0);
        ASSERT_TRUE(game.apply(action));
      }
      const rules::Lock& lock = *game.board().last_lock;
      ASSERT_EQ(lock.placement, move->placement);
      ASSERT_EQ(outcome_of(GetParam(), lock.placement, game.board().over() ? move->spin : lock.clear.spin),
                expected->first);
    }
  }
  EXPECT_EQ(out_of_reach > 0, GetParam() != test::mode("classic"))
      << "only a lock delay puts places out of reach";
}

INSTANTIATE_TEST_SUITE_P(Reach, EitherRules, testing::Values(test::mode("classic"), test::mode("versus")),
                         [](const auto& test) { return test.param->id.key; });

TEST(Reach, APieceWithNoRoomToAppearReachesNothing) {
  Grid grid;
  grid.columns[4] = rows_below(21);
  EXPECT_EQ(Reach(shapes_of(test::mode("versus")->mechanics), grid, Piece::T, Spins::Ignore).count(), 0);
}

TEST(Keys, HoldComesFirstAndOnlyWhereItIsAllowed) {
  const Landing corner{.piece = Piece::O};
  const auto move = find_keys(rules::run_script("mode versus\npieces TO").board(), true, corner);
  ASSERT_TRUE(move);
  EXPECT_TRUE(move->hold);
  EXPECT_EQ(move->actions, (std::vector{Action::Hold, Action::Left, Action::Left, Action::Left, Action::Left,
                                        Action::Drop}));

  EXPECT_FALSE(find_keys(rules::run_script("mode versus\npieces TO").board(), false, corner));
  EXPECT_FALSE(find_keys(rules::run_script("mode versus\npieces OT\nhold").board(), true, corner));
  EXPECT_FALSE(find_keys(rules::run_script("mode classic\npieces TO").board(), true, corner));
}

}  // namespace
}  // namespace tenwide::bot
