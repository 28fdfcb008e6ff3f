#include "common/coach/review.hpp"

#include <gtest/gtest.h>

#include "common/script/script.hpp"
#include "tests/support/bot_replay.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::coach {
namespace {

constexpr std::int64_t kReviewNodes = 8000;
constexpr std::int64_t kPlayingNodes = 3000;

Review review_of(const pb::Replay& replay, std::int64_t nodes = kReviewNodes) {
  Reviewer reviewer(replay, 0, nodes);
  while (reviewer.step()) {
  }
  return reviewer.review();
}

class CoachInMode : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(EachAim, CoachInMode, testing::Values("classic", "sprint", "marathon"));

TEST_P(CoachInMode, RanksTheMasterOverTheExpertOverTheNovice) {
  double weaker = 0;
  for (const bot::Level level : bot::kLevels) {
    double sum = 0;
    for (std::uint64_t game = 0; game < 2; ++game) {
      const pb::Replay replay =
          test::bot_replay(test::mode(GetParam()), {1, game}, 50, test::strategy_of(level, kPlayingNodes));
      sum += review_of(replay).accuracy().value();
    }
    EXPECT_GT(sum, weaker) << name_of(level);
    weaker = sum;
  }
}

/// The keys of the first plain drop that covers a cell which no piece can then slide into.
std::vector<rules::Action> keys_for_hole(const rules::Board& board) {
  const bot::Grid before = bot::Grid::of(board.field);
  const auto new_holes = [&](const rules::Field& field) {
    const bot::Grid grid = bot::Grid::of(field);
    int count = 0;
    for (int x = 0; x < rules::kWidth; ++x) {
      for (int y = bot::height_of(before.columns[x]); y < bot::height_of(grid.columns[x]); ++y)
        count += !grid.blocked({x, y}) && grid.blocked({x - 1, y}) && grid.blocked({x + 1, y}) ? 1 : 0;
    }
    return count;
  };
  // Some pieces fit nowhere without one.
  rules::Game best(board);
  for (const rules::Action key : test::strategy_of(bot::Level::Master, kNodesForAPiece / 2)(board))
    best.apply(key);
  const auto solid = [](bot::Column column) { return (column & (column + 1)) == 0; };
  if (!std::ranges::all_of(bot::Grid::of(best.board().field).columns, solid)) return {};
  for (int turns = 0; turns < 4; ++turns) {
    for (int right = 0; right < rules::kWidth; ++right) {
      std::vector<rules::Action> keys(turns, rules::Action::Clockwise);
      keys.insert(keys.end(), rules::kWidth, rules::Action::Left);
      keys.insert(keys.end(), right, rules::Action::Right);
      keys.push_back(rules::Action::Drop);
      rules::Game game(board);
      for (const rules::Action key : keys) game.apply(key);
      if (game.board().lines == board.lines && new_holes(game.board().field) > 0) return keys;
    }
  }
  return {};
}

TEST_P(CoachInMode, FindsAHoleThatWasMadeOnPurpose) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    int spoilt = 0;
    const test::Strategy master = test::strategy_of(bot::Level::Master, kPlayingNodes);
    const Review review = review_of(test::bot_replay(test::mode(GetParam()), {2, seed}, 10,
                                                     [&](const rules::Board& board) {
                                                       auto keys = spoilt == 0 && board.locks >= 4
                                                                       ? keys_for_hole(board)
                                                                       : std::vector<rules::Action>();
                                                       if (keys.empty()) return master(board);
                                                       spoilt = board.locks + 1;
                                                       return keys;
                                                     }),
                                    kNodesForAPiece);
    ASSERT_FALSE(review.mistakes.empty()) << seed;
    const Mistake& worst = review.mistakes.front();
    EXPECT_EQ(worst.piece, spoilt) << seed;
    EXPECT_TRUE(worst.reason == Reason::MakesHole || worst.reason == Reason::MissedSpin) << seed;
    rules::Game retried = worst.before;
    for (const rules::Action action : worst.better.actions) retried.apply(action);
    EXPECT_EQ(retried.board().locks, spoilt);
    EXPECT_EQ(retried.board().last_lock->placement, worst.better.placement);
  }
}

TEST(Coach, DoesNotKnowWhereGarbageWillHaveItsHole) {
  const auto loss_with_hole = [](int hole) {
    pb::Replay replay = test::bot_replay(test::mode("versus"), {3, 0}, 0, {});
    std::string& events = *replay.mutable_seats(0)->mutable_events();
    events.clear();
    replay::EventWriter writer;
    writer.append(events, {0, rules::Garbage{.rows = 4, .hole = hole, .due = 500}});
    for (const Millis time : {100, 200, 300}) writer.append(events, {time, rules::Action::Drop});
    writer.append(events, {400, rules::Ending::Resigned});
    return review_of(replay).pieces.at(2).loss;
  };
  EXPECT_GT(loss_with_hole(0), 0);
  for (const int hole : {4, 9}) EXPECT_EQ(loss_with_hole(hole), loss_with_hole(0));
}

TEST(Coach, DoesNotFillItsListWithTheLastPiecesOfALostGame) {
  const auto heap = [](const rules::Board&) { return std::vector{rules::Action::Drop}; };
  const Review review = review_of(test::bot_replay(test::mode("marathon"), {5, 0}, 100, heap));
  ASSERT_GE(review.mistakes.size(), 2U);
  const auto near_the_top = [](const Mistake& one) { return one.before.board().field.stack_height() >= 13; };
  EXPECT_LE(std::ranges::count_if(review.mistakes, near_the_top), 1);
}

TEST(Coach, HasNoAccuracyForAGameWithoutAPiece) {
  EXPECT_EQ(review_of(test::bot_replay(test::mode("classic"), {}, 0, {})).accuracy(), std::nullopt);
}

/// Why these keys are worse than the master's move in the script's position.
Reason reason_in(const std::string& script, const std::string& keys) {
  const rules::Board board = rules::run_script(script).board();
  const rules::Board after = rules::run_script(script + keys).board();
  const bot::Move better = bot::choose_move(bot::Level::Master, board, {.nodes = kReviewNodes}).value();
  const bot::Shapes& shapes = bot::shapes_of(board.ruleset->mechanics);
  return reason_for(board, {shapes.landing(after.last_lock->placement, after.last_lock->clear.spin)},
                    {shapes.landing(better.placement, better.spin), better.hold});
}

TEST(Coach, NamesTheChanceThatWasMissed) {
  EXPECT_EQ(reason_in("mode marathon\npieces TTTTTTT\nrow XX........\nrow X...XXXXXX\nrow XX.XXXXXXX\n",
                      "right right right drop"),
            Reason::MissedSpin);
  std::string well;
  for (int row = 0; row < 4; ++row) well += "row XXXXXXXXX.\n";
  EXPECT_EQ(reason_in("mode marathon\npieces I\n" + well, "drop"), Reason::MissedQuad);
  EXPECT_EQ(reason_in("mode dig\npieces I\nrow XXXXXXXXX.\n", "drop"), Reason::MissedFinish);
  EXPECT_EQ(reason_in("mode sprint\npieces O\nrow XXXXXXXX..\nrow XXXX.XXXXX\n", "drop"), Reason::CoversHole);
}

TEST(Master, FinishesARaceWhateverThatLeavesBehind) {
  rules::Game game = rules::run_script("mode dig\npieces L\nrow XXXXXXXXX.\n");
  for (const rules::Action action : test::strategy_of(bot::Level::Master, kPlayingNodes)(game.board()))
    game.apply(action);
  EXPECT_EQ(game.board().ending, rules::Ending::Goal);
}

}  // namespace
}  // namespace tenwide::coach
