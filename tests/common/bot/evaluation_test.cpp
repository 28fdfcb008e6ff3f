#include <gtest/gtest.h>

#include "common/bot/attack.hpp"
#include "common/bot/bot.hpp"
#include "common/bot/expert.hpp"
#include "common/bot/finder.hpp"
#include "common/bot/position.hpp"
#include "common/script/script.hpp"
#include "tests/common/bot/oracle.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/repeats.hpp"

namespace tenwide::bot {
namespace {

const Shapes& modern() {
  return shapes_of(test::mode("versus")->mechanics);
}

std::vector<Instructions> instructions_here() {
  return {kInstructions.begin(), kInstructions.begin() + static_cast<int>(best_instructions()) + 1};
}

Grid grid_from(const std::string& rows) {
  return Grid::of(rules::run_script("mode versus\npieces O\n" + rows).board().field);
}

TEST(Expert, CountsEachFeatureAsItIsDefined) {
  // The upright I goes into the second column from the right, and clears the row that it completes.
  const Grid grid = grid_from(R"(
    row X.X.......
    row X.XXX.....
    row X.XXXXXX.X
    row XXXX.XXX.X
    row XXXXXXXX.X
    row X.XXXXXXXX)");
  const std::vector<Landing> landing{{.piece = rules::Piece::I, .turns = 1, .x = 8, .y = 1}};
  //   X.X.......   4 transitions
  //   X.XXX...I.   6
  //   X.XXXXXXIX   2
  //   XXXX.XXXIX   2
  //   X.XXXXXXXX   2, and 2 in each of the other 24 rows that a lane holds
  const std::vector<std::pair<ExpertWeights, int>> cases{
      {{.landing_height = 1}, 5},      {{.eroded_cells = 1}, 1},    {{.row_transitions = 1}, 16 + 2 * 24},
      {{.column_transitions = 1}, 14}, {{.holes = 1}, 2},           {{.well_cells = 1}, 3 + 1 + 2},
      {{.well_depth = 1}, 0 + 1 + 2},  {{.hole_depth = 1}, 1 + 2},  {{.rows_with_holes = 1}, 2},
      {{.diversity = 1}, 3},           {{.steep_diversity = 1}, 0}, {{.steps = 1}, 3 + 3 + 1 + 1 + 1 + 1}};
  for (const Instructions instructions : instructions_here()) {
    for (const auto& [weights, expected] : cases) {
      std::vector<int> score(1);
      expert_scores(modern(), grid, landing, weights, {score}, instructions);
      EXPECT_EQ(score[0], expected) << name_of(instructions);
    }
  }
}

TEST(Attack, KnowsASlotForATSpinByTheRowsThatItWouldClear) {
  const auto rows_of_slot = [](const std::string& rows) {
    const std::vector<Landing> far_right{{.piece = rules::Piece::O, .x = 8}};
    Outcomes outcomes;
    evaluate_for_attack(modern(), grid_from(rows), far_right, {.t_slot = {10, 11, 12}}, outcomes);
    return outcomes.shape[0] - 10;
  };
  EXPECT_EQ(rows_of_slot("row XX........\nrow X...XXXX..\nrow XX.XXXXX.."), 2);
  EXPECT_EQ(rows_of_slot("row ...XX.....\nrow X...XXXX..\nrow XX.XXXXX.."), 2);
  EXPECT_EQ(rows_of_slot("row XX........\nrow X...XXX...\nrow XX.XXXXX.."), 1);
  EXPECT_EQ(rows_of_slot("row XX........\nrow X...XXX...\nrow XX.XXXX..."), 0);
  EXPECT_EQ(rows_of_slot("row X.........\nrow X...XXXX..\nrow XX.XXXXX.."), -10);
}

TEST(Lanes, EverySetOfInstructionsGivesWhatThePortableOneDoesAlone) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    const rules::Piece piece = rules::kPieces[round % rules::kPieces.size()];
    const Grid grid = Grid::of(game_on_random_field(test::mode("versus"), piece, random).board().field);
    std::vector<Landing> landings;
    Reach(modern(), grid, piece, Spins::Distinguish).append_to(landings);
    for (const Instructions instructions : instructions_here()) {
      std::vector<int> scores(landings.size());
      Outcomes outcomes;
      expert_scores(modern(), grid, landings, kExpertWeights, {scores}, instructions);
      evaluate_for_attack(modern(), grid, landings, kAttackWeights, outcomes, instructions);
      for (std::size_t n = 0; n < landings.size(); ++n) {
        const auto one = std::span(landings).subspan(n, 1);
        std::vector<int> score(1);
        Outcomes outcome;
        expert_scores(modern(), grid, one, kExpertWeights, {score}, Instructions::Portable);
        evaluate_for_attack(modern(), grid, one, kAttackWeights, outcome, Instructions::Portable);
        ASSERT_EQ(scores[n], score[0]) << name_of(instructions);
        ASSERT_EQ(outcomes.shape[n], outcome.shape[0]) << name_of(instructions);

        if (grid.stack_height() > rules::kVisibleRows) continue;
        Grid after = grid;
        ASSERT_EQ(outcomes.cleared[n], after.lock(modern().of(one[0]), one[0].x, one[0].y));
        ASSERT_EQ(outcomes.height[n], after.stack_height());
      }
    }
  }
}

TEST(ForwardModel, ForeseesWhatTheGameDoes) {
  std::mt19937 random(3);
  for (const rules::SharedRuleset& mode : {test::mode("classic"), test::mode("versus")}) {
    int cancelled = 0;
    int risen = 0;
    for (std::uint64_t seed = 0; seed < test::repeats(12); ++seed) {
      rules::Game game(mode, {seed, 0});
      while (!game.board().over() && game.board().locks < 200) {
        if (random() % 20 == 0)
          game.queue_garbage({static_cast<int>(random() % 11), static_cast<int>(random() % 10)});
        const ForwardModel model(game.board());
        const Move move = *choose_move(Level::Master, game.board(), {.nodes = 1000});
        const Choice choice{model.shapes().landing(move.placement, move.spin), move.hold};
        ASSERT_EQ(model.piece(model.start(), move.hold), move.placement.piece);
        const Position foreseen = model.after(model.start(), choice);

        for (const rules::Action action : move.actions) game.apply(action);
        const rules::Board& board = game.board();
        if (board.over()) {
          ASSERT_FALSE(model.safe(model.start(), choice));
          break;
        }
        ASSERT_EQ(foreseen.grid, Grid::of(board.field));
        ASSERT_EQ(foreseen.held, board.held);
        ASSERT_EQ(foreseen.streak, board.streak);
        ASSERT_EQ(foreseen.difficult_chain, board.difficult_chain);
        ASSERT_EQ(model.garbage_left(foreseen), board.pending_rows());
        ASSERT_EQ(model.piece(foreseen, false), board.falling->piece);
      }
      cancelled += game.board().cancelled;
      risen += game.board().risen;
    }
    EXPECT_GT(cancelled, 0);
    EXPECT_GT(risen, 0);
  }
}

}  // namespace
}  // namespace tenwide::bot
