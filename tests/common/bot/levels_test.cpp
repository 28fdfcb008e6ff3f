#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "common/bot/bot.hpp"
#include "common/bot/finder.hpp"
#include "common/bot/search.hpp"
#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "tests/common/bot/oracle.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bot {
namespace {

constexpr Budget kSmallBudget{.nodes = 5000};

Move play_one(Level level, rules::Game& game, const Budget& budget = kSmallBudget) {
  const int locks = game.board().locks;
  Move move = choose_move(level, game.board(), budget).value();
  for (const rules::Action action : move.actions) {
    EXPECT_EQ(game.board().locks, locks) << "only the Drop may lock";
    EXPECT_TRUE(game.apply(action));
  }
  EXPECT_EQ(game.board().last_lock.value().placement, move.placement);
  return move;
}

void play_until(int locks, Level level, rules::Game& game) {
  while (!game.board().over() && game.board().locks < locks) play_one(level, game);
}

TEST(Levels, HaveNames) {
  for (const Level level : kLevels) EXPECT_EQ(level_from_name(name_of(level)), level);
  EXPECT_EQ(level_from_name("MASTER"), Level::Master);
  EXPECT_FALSE(level_from_name("masters"));
}

TEST(Levels, HaveNoMoveWithoutAPiece) {
  rules::Game game(test::mode("classic"), {});
  game.end(rules::Ending::Resigned);
  for (const Level level : kLevels) EXPECT_FALSE(choose_move(level, game.board()));
}

TEST(Levels, AlwaysHaveAMoveThatWorks) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    const rules::SharedRuleset& mode = modes::built_in().all()[round % modes::built_in().all().size()];
    rules::Game start = game_on_random_field(mode, rules::kPieces[round % rules::kPieces.size()], random);
    if (round % 5 == 0) start.apply(rules::Action::Hold);
    if (start.board().over()) continue;
    fidget(start, static_cast<int>(random() % 120), random);
    start.queue_garbage({static_cast<int>(random() % 3 * 30), 0});
    // A client that is ahead of its server sees fewer previews.
    rules::Board board = start.board();
    board.next.resize(random() % (board.next.size() + 1));
    for (const Level level : kLevels) {
      rules::Game game(board);
      const Move move = play_one(level, game, round % 3 == 0 ? Budget{.time = {}} : Budget{.nodes = 500});
      ASSERT_EQ(move.hold, move.actions.front() == rules::Action::Hold);
      ASSERT_FALSE(HasFailure()) << name_of(level) << '\n' << rules::board_text(board);
    }
  }
}

TEST(Levels, ADropThatWaitsForGravityLandsInTheSamePlace) {
  rules::Game game(test::mode("versus"), {5, 0});
  // From here on, the fall is at its fastest.
  rules::Board late = game.board();
  late.time = 600'000;
  late.step_due += late.time;
  late.forced_due += late.time;
  const Move move = *choose_move(Level::Master, late, kSmallBudget);
  game = rules::Game(late);
  for (std::size_t key = 0; key + 1 < move.actions.size(); ++key) game.apply(move.actions[key]);
  while (game.board().locks == 0) game.advance_to(*game.next_timer());
  EXPECT_EQ(game.board().last_lock->placement, move.placement);
}

TEST(Levels, AllTakeAQuadThatIsOffered) {
  for (const Level level : kLevels) {
    rules::Game game = rules::run_script(R"(
      pieces IO
      row XXXXXXX.XX
      row XXXXXXX.XX
      row XXXXXXX.XX
      row XXXXXXX.XX)");
    play_one(level, game);
    EXPECT_EQ(game.board().lines, 4) << name_of(level);
  }
}

TEST(Levels, AllTuckAPieceUnderARoof) {
  for (const Level level : kLevels) {
    rules::Game game = rules::run_script(R"(
      pieces O
      row XX........
      row ....XXXXXX
      row ....XXXXXX)");
    play_until(2, level, game);
    EXPECT_EQ(game.board().lines, 2) << name_of(level);
  }
}

TEST(Levels, OnlyTheMasterLooksPastThePieceInPlay) {
  rules::Game game(test::mode("versus"), {6, 0});
  int master_changed_its_mind = 0;
  while (game.board().locks < 30) {
    rules::Board other = game.board();
    std::ranges::reverse(other.next);
    const auto same = [&](Level level) {
      return choose_move(level, other, kSmallBudget) == choose_move(level, game.board(), kSmallBudget);
    };
    EXPECT_TRUE(same(Level::Novice));
    EXPECT_TRUE(same(Level::Expert));
    master_changed_its_mind += same(Level::Master) ? 0 : 1;
    EXPECT_FALSE(play_one(Level::Expert, game).hold);
  }
  EXPECT_GT(master_changed_its_mind, 0);
}

TEST(Levels, AllFinishASprint) {
  for (const Level level : kLevels) {
    rules::Game game(test::mode("sprint"), {7, 0});
    play_until(130, level, game);
    EXPECT_EQ(game.board().ending, rules::Ending::Goal) << name_of(level);
  }
}

TEST(Master, SpinsATIntoItsSlot) {
  rules::Game game = rules::run_script(R"(
    mode versus
    pieces OTJLSZI
    row XX........
    row X...XXXXXX
    row XX.XXXXXXX)");
  while (game.board().lines == 0 && game.board().locks < 20) play_one(Level::Master, game);
  EXPECT_EQ(game.board().last_lock->clear.spin, rules::Spin::Full);
  EXPECT_EQ(game.board().sent, 4);
}

TEST(Master, StillSearchesWhenABusyMachineHasTakenItsTime) {
  static constexpr std::chrono::milliseconds kTime{6};
  struct StalledEvaluator : SurvivalEvaluator {
    using SurvivalEvaluator::SurvivalEvaluator;

    void evaluate(const Position& position, bool hold, std::span<const Landing> landings, int reward,
                  std::span<Evaluation> evaluations) override {
      if (evaluated == 0) std::this_thread::sleep_for(kTime);
      evaluated += landings.size();
      SurvivalEvaluator::evaluate(position, hold, landings, reward, evaluations);
    }

    std::size_t evaluated = 0;
  };
  const rules::Game game(test::mode("versus"), {9, 0});
  const ForwardModel model(game.board());
  RootMoves root_moves;
  Reach(model.shapes(), model.start().grid, game.board().falling->piece, Spins::Ignore)
      .append_to(root_moves.direct);
  StalledEvaluator evaluator(model);
  search(model, root_moves, evaluator, model.depth(), {.time = kTime});
  EXPECT_GT(evaluator.evaluated, 5000U);
}

TEST(Master, DigsOutOfGarbage) {
  rules::Game game(test::mode("versus"), {8, 0});
  for (int row = 0; row < 12; ++row) game.queue_garbage({1, row * 7 % rules::kWidth});
  play_until(100, Level::Master, game);
  ASSERT_FALSE(game.board().over());
  EXPECT_GE(game.board().risen, 10);
  int garbage_rows = 0;
  for (int y = 0; y < rules::kVisibleRows; ++y) {
    const rules::Field& field = game.board().field;
    garbage_rows +=
        field.at({0, y}) == rules::Cell::Garbage || field.at({1, y}) == rules::Cell::Garbage ? 1 : 0;
  }
  EXPECT_LE(garbage_rows, 4);
}

TEST(Expert, KeepsOutOfTheWayOfTheNextPiece) {
  std::string script = "pieces OI\n";
  for (int row = 0; row < 15; ++row) script += row % 2 == 0 ? "row .XXXXXXXXX\n" : "row XXXXXXXXX.\n";
  rules::Game game = rules::run_script(script);
  play_one(Level::Expert, game);
  EXPECT_FALSE(game.board().over());
}

}  // namespace
}  // namespace tenwide::bot
