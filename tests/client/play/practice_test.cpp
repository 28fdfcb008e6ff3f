#include "client/play/practice.hpp"

#include <gtest/gtest.h>

#include "client/play/finesse_drill.hpp"
#include "client/play/lesson.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::client {
namespace {

using enum rules::Action;

PracticeGame practice_of(const std::string& mode, PracticeOptions options = {}) {
  return {rules::Game(test::mode(mode), {1, 2}), options, {3, 4}};
}

void press(Controllable& game, std::initializer_list<rules::Action> actions, Millis when = 0) {
  for (const rules::Action action : actions) game.act(action, when, rules::Keying::Press);
}

TEST(Practice, OffersEachWayOfMovingPiecesOnce) {
  const auto found = distinct_mechanics(modes::built_in().current());
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]->mechanics, rules::kClassicMechanics);
  EXPECT_EQ(found[1]->mechanics, rules::kModernMechanics);
}

TEST(Practice, WithoutGravityNothingFallsOrLocksAndNoGoalEndsIt) {
  for (const std::string mode : {"classic", "ultra"}) {
    PracticeGame game = practice_of(mode);
    press(game, {Left});
    const auto high = game.board().falling;
    EXPECT_EQ(game.board_at(10 * kMinute)->falling, high);
    for (int row = 0; row < 25; ++row) press(game, {Soft});
    for (int move = 0; move < 40; ++move) press(game, {Left, Right});
    EXPECT_EQ(game.board_at(20 * kMinute)->locks, 0) << mode;
    EXPECT_EQ(game.board().time, 20 * kMinute);

    game.set_options({.gravity = 1});
    EXPECT_EQ(game.board_at(20 * kMinute + 1100)->locks, 1) << mode;
  }
}

TEST(Practice, StandsStillUntilTheFirstActionAndThenFallsAtItsLevel) {
  PracticeGame game = practice_of("classic", {.gravity = 9});
  const int top = game.board().falling->pivot.y;
  EXPECT_EQ(game.board_at(5000)->falling->pivot.y, top);
  press(game, {Left}, 5000);
  EXPECT_EQ(game.board_at(5000 + 6 * rules::fall_interval(9))->falling->pivot.y, top - 6);
}

TEST(Practice, UndoAndRedoGoByPieceWithTheSamePiecesToCome) {
  PracticeGame game = practice_of("marathon");
  std::vector<rules::Board> boards{game.board()};
  EXPECT_FALSE(game.can_undo());
  for (const rules::Action first : {Left, Hold, Clockwise}) {
    press(game, {first, Drop});
    boards.push_back(game.board());
  }
  press(game, {Right});
  for (std::size_t piece = 3; piece-- > 0;) {
    game.undo();
    EXPECT_EQ(game.board(), boards[piece]);
  }
  game.redo();
  game.redo();
  EXPECT_EQ(game.board(), boards[2]);
  press(game, {Right, Drop});
  EXPECT_FALSE(game.can_redo());
  EXPECT_EQ(game.board().next, boards[3].next);

  const rules::Board before_restart = game.board();
  game.restart();
  EXPECT_EQ(game.board(), boards[0]);
  game.undo();
  EXPECT_EQ(game.board(), before_restart);
}

TEST(Practice, PiecesThatLockInOneLongFrameAreUndoneOneByOneFromATopOut) {
  PracticeGame game = practice_of("marathon", {.gravity = 15});
  press(game, {Left});
  ASSERT_TRUE(game.board_at(kMinute)->over());
  const int locks = game.board().locks;
  game.undo();
  EXPECT_EQ(game.board_at(2 * kMinute)->locks, locks - 1);
  EXPECT_FALSE(game.board().over());
}

TEST(Practice, GarbageComesSteadilyWhateverTheFrameRateAndIsUndoneWithItsPiece) {
  PracticeGame game = practice_of("marathon", {.garbage = 35});
  press(game, {Left});
  PracticeGame in_frames = game;
  for (Millis now = 0; now <= 12 * kSecond; now += 16) in_frames.board_at(now);
  EXPECT_EQ(game.board_at(12 * kSecond)->pending_rows(), 7);
  EXPECT_EQ(in_frames.board(), game.board());
  press(game, {Drop}, 12'600);
  EXPECT_EQ(game.board().risen, 7);
  EXPECT_EQ(game.board_at(60 * kMinute)->pending_rows(), rules::kVisibleRows);
  game.undo();
  EXPECT_EQ(game.board().threatened_height(), 0);
}

/// As a keyboard does it: a key that is held to the wall is one press, and then repeats.
void play_solution(FinesseDrill& drill) {
  for (const rules::KeyPress key : drill.solution()) {
    press(drill, {key.action});
    for (int more = 0; key.to_wall && more < rules::kWidth; ++more)
      drill.act(key.action, 0, rules::Keying::Repeat);
  }
  press(drill, {Drop});
}

TEST(FinesseDrill, TheKeysThatItShowsMeetEveryTarget) {
  for (const rules::SharedRuleset& mode : distinct_mechanics(modes::built_in().current())) {
    FinesseDrill drill(*mode, {5, 6});
    for (int piece = 0; piece < 200; ++piece) play_solution(drill);
    EXPECT_EQ(drill.streak(), 200) << mode->id.key;
    EXPECT_EQ(drill.board().field.stack_height(), 0);
  }
}

TEST(FinesseDrill, AFaultEndsTheStreakAndBringsTheSameTargetAgain) {
  FinesseDrill drill(*test::mode("marathon"), {5, 6});
  do {
    play_solution(drill);
  } while (drill.solution().size() < 2);
  const int streak = drill.streak();
  const rules::Placement target = drill.target();

  press(drill, {Left, Right});
  play_solution(drill);
  EXPECT_EQ(drill.fault(), DrillFault::TooManyPresses);
  EXPECT_EQ(drill.last_presses(), std::ssize(drill.solution()) + 2);
  press(drill, {Drop});
  EXPECT_EQ(drill.fault(), DrillFault::WrongPlace);
  EXPECT_EQ(drill.target(), target);

  play_solution(drill);
  EXPECT_EQ(drill.fault(), std::nullopt);
  EXPECT_EQ(drill.streak(), 0);
  EXPECT_EQ(drill.best_streak(), streak);
}

TEST(Lesson, GoesStepByStepAndGivesBackAPieceThatWentAstray) {
  Lesson lesson(true);
  press(lesson, {Drop, Hold, Left, Left});
  EXPECT_EQ(lesson.step(), LessonStep::Move);
  press(lesson, {Left, Clockwise, Soft, Soft, Soft});
  EXPECT_EQ(lesson.step(), LessonStep::Lower);
  press(lesson, {Soft, Left, Drop});
  EXPECT_EQ(lesson.step(), LessonStep::Clear);
  press(lesson, {Right, Right, Right, Right, Drop, Hold});
  EXPECT_EQ(lesson.board().lines, 1);

  press(lesson, {Drop, Drop});
  EXPECT_EQ(lesson.step(), LessonStep::Finish);
  EXPECT_EQ(lesson.misses(), 1);
  press(lesson, {Clockwise, Right, Right, Right, Right}, kSecond);
  EXPECT_EQ(lesson.board().ruleset->rotation().dropped(lesson.board().field, *lesson.board().falling),
            lesson.target());
  press(lesson, {Drop}, kSecond);
  EXPECT_EQ(lesson.step(), LessonStep::Done);
  EXPECT_EQ(lesson.board().lines, 5);
}

TEST(Lesson, SkipsTheSoftDropForControlsThatHaveNone) {
  Lesson lesson(false);
  press(lesson, {Left, Left, Left, Clockwise});
  EXPECT_EQ(lesson.step(), LessonStep::Drop);
}

}  // namespace
}  // namespace tenwide::client
