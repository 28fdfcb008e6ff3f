#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "client/cli/bot/engine_process.hpp"
#include "client/cli/bot/move_chooser.hpp"
#include "common/script/script.hpp"
#include "tests/client/cli/bot/engines.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/process.hpp"

namespace tenwide::cli {
namespace {

using testing::HasSubstr;

std::unique_ptr<MoveChooser> engine_from(const std::string& command,
                                         std::chrono::seconds timeout = test::kPatience) {
  return start_engine(
      {.command = command, .dealing = rules::Dealing::Bags, .timeout = timeout, .warm_up = {}});
}

bot::Move play_a_piece(MoveChooser& chooser, rules::Game& game) {
  bot::Move move = chooser.think(game.board());
  for (const rules::Action action : move.actions) game.apply(action);
  return move;
}

std::string suggesting(const std::string& moves) {
  return engine_that(R"(echo '{"type":"suggestion","moves":)" + moves + "}'");
}

std::string move_json(const std::string& type, const std::string& facing, const std::string& x,
                      const std::string& y, const std::string& spin = "none") {
  return R"([{"location":{"type":")" + type + R"(","orientation":")" + facing + R"(","x":)" + x + R"(,"y":)" +
         y + R"(},"spin":")" + spin + R"("}])";
}

/// The message with which the engine fails, on its start or on its first move.
std::string fault_of(const std::string& command, std::chrono::seconds timeout = test::kPatience) {
  try {
    engine_from(command, timeout)->think(rules::run_script("mode versus\npieces TIO").board());
    return "none";
  } catch (const EngineError& error) {
    return error.what();
  }
}

class SampleEngine : public testing::Test {
 protected:
  /// Ends the engine, so that its log is whole.
  std::vector<std::string> messages() {
    chooser_.reset();
    std::vector<std::string> types;
    std::istringstream log(test::contents_of(folder_ / "log"));
    for (std::string type; log >> type;) types.push_back(type);
    return types;
  }

  test::TempFolder folder_;
  std::unique_ptr<MoveChooser> chooser_ = engine_from(sample_engine(folder_ / "log"));
};

TEST_F(SampleEngine, StaysInStepFromOneStart) {
  rules::Game game(test::mode("versus"), {1, 0});
  int holds = 0;
  for (int piece = 0; piece < 100; ++piece) holds += play_a_piece(*chooser_, game).hold ? 1 : 0;
  chooser_->game_over();
  EXPECT_GE(game.board().lines, 35);
  EXPECT_GT(holds, 0);
  const auto types = messages();
  EXPECT_THAT(std::vector(types.begin(), types.begin() + 5),
              testing::ElementsAre("rules", "start", "suggest", "play", "new_piece"));
  EXPECT_THAT(std::vector(types.end() - 2, types.end()), testing::ElementsAre("stop", "quit"));
  EXPECT_EQ(std::ranges::count(types, "start"), 1);
  EXPECT_EQ(std::ranges::count(types, "new_piece"), 100)
      << "one for each later piece, and one for the first hold";
}

TEST_F(SampleEngine, IsStoppedAndStartedWhenGarbageRises) {
  rules::Game game(test::mode("versus"), {2, 0});
  int rises = 0;
  for (int piece = 0; piece < 50; ++piece) {
    if (piece % 10 == 1) game.queue_garbage({1, piece / 10});
    const int risen = game.board().risen;
    play_a_piece(*chooser_, game);
    rises += game.board().risen > risen ? 1 : 0;
  }
  EXPECT_GE(rises, 3);
  const auto types = messages();
  EXPECT_EQ(std::ranges::count(types, "stop"), rises);
  EXPECT_EQ(std::ranges::count(types, "start"), rises + 1);
}

TEST_F(SampleEngine, PlaysByTheClassicRulesWithoutItsHold) {
  rules::Game game(test::mode("classic"), {3, 0});
  for (int piece = 0; piece < 40; ++piece) EXPECT_FALSE(play_a_piece(*chooser_, game).hold);
  EXPECT_GE(game.board().lines, 10);
}

TEST_F(SampleEngine, AsksForTimeOnlyWhenItHasToStartAfresh) {
  rules::Game game = rules::run_script("mode versus\npieces IOTJLZS");
  EXPECT_TRUE(chooser_->prepare(game.board()));
  play_a_piece(*chooser_, game);
  EXPECT_FALSE(chooser_->prepare(game.board()));
  game.queue_garbage({1, 0});
  play_a_piece(*chooser_, game);
  EXPECT_TRUE(chooser_->prepare(game.board()));
  play_a_piece(*chooser_, game);
  EXPECT_EQ(std::ranges::count(messages(), "start"), 2);
}

TEST(Engine, InClassicAnImpossibleMoveIsReplacedUpToTenTimesRunning) {
  const auto chooser = engine_from(suggesting(move_json("T", "north", "4", "15")));
  for (int games = 0; games < 2; ++games) {
    rules::Game game(test::mode("classic"), {3, 0});
    for (int piece = 0; piece < 10; ++piece) play_a_piece(*chooser, game);
    EXPECT_EQ(game.board().locks, 10);
    EXPECT_THROW(play_a_piece(*chooser, game), EngineForfeit);
    chooser->game_over();
  }
}

TEST(Engine, AMalformedMoveIsPassedOverForALaterOne) {
  EXPECT_EQ(fault_of(suggesting("[7," + move_json("T", "north", "4", "0").substr(1))), "none");
}

TEST(Engine, IsToldWhatIsLeftInTheBag) {
  const test::TempFolder folder;
  auto chooser = engine_from("tee '" + (folder / "input").string() + "' | " + sample_engine(folder / "log"));
  // Each bag is dealt in this order, and garbage makes it start again at each of the first pieces.
  rules::Game game = rules::run_script("mode versus\npieces IOTJLZS");
  std::vector<std::string> expected;
  while (expected.size() < 6) {
    const std::size_t dealt = (index_of(game.board().next.back()) + 1) % rules::kPieces.size();
    expected.push_back(R"("bag_state":[)" + std::string(R"("I","O","T","J","L","Z","S"])").substr(4 * dealt));
    game.queue_garbage({1, 0});
    play_a_piece(*chooser, game);
    if (game.board().last_lock->clear.rows > 0) break;
  }
  chooser.reset();
  ASSERT_GE(expected.size(), 3U);
  std::istringstream input(test::contents_of(folder / "input"));
  std::size_t starts = 0;
  for (std::string line; std::getline(input, line);) {
    if (line.find(R"("start")") == std::string::npos) continue;
    EXPECT_THAT(line, HasSubstr(expected.at(starts++)));
  }
  EXPECT_EQ(starts, expected.size());
}

TEST(Engine, GetsTheSpinThatItAsksFor) {
  rules::Game game =
      rules::run_script("mode versus\npieces T\nrow XX........\nrow X...XXXXXX\nrow XX.XXXXXXX");
  play_a_piece(*engine_from(suggesting(move_json("T", "south", "2", "1", "full"))), game);
  EXPECT_EQ(game.board().sent, 4);
}

TEST(Engine, CentresAreThoseOfTheSpecification) {
  const auto bottom_row = [](const std::string& type, const std::string& facing, int x, int y) {
    rules::Game game = rules::run_script("mode versus\npieces " + type);
    play_a_piece(*engine_from(suggesting(move_json(type, facing, std::to_string(x), std::to_string(y)))),
                 game);
    return game.board().field.row(0);
  };
  EXPECT_EQ(bottom_row("I", "north", 1, 0), 0b1111);
  EXPECT_EQ(bottom_row("I", "south", 2, 0), 0b1111);
  EXPECT_EQ(bottom_row("I", "east", 0, 2), 0b1);
  EXPECT_EQ(bottom_row("I", "west", 0, 1), 0b1);
  EXPECT_EQ(bottom_row("O", "north", 0, 0), 0b11);
  EXPECT_EQ(bottom_row("O", "east", 0, 1), 0b11);
  EXPECT_EQ(bottom_row("O", "south", 1, 1), 0b11);
  EXPECT_EQ(bottom_row("O", "west", 1, 0), 0b11);
}

TEST(Engine, IsNotBlamedForAPieceThatHasFallenTooFar) {
  std::string script = "mode versus\npieces O\n";
  for (int row = 0; row < 6; ++row) script += "row ..X.......\n";
  const rules::Board board = rules::run_script(script + "wait 18000").board();
  const bot::Move move = engine_from(suggesting(move_json("O", "north", "0", "0")))->think(board);
  EXPECT_EQ(move.placement.pivot, (rules::Point{0, 0}));
  EXPECT_LT(board.falling->pivot.y, 6);
}

TEST(Engine, MayWriteLoosely) {
  const std::string move = move_json("t", "North", "4.0", "0", "full");
  EXPECT_EQ(fault_of(engine_that(R"(printf '\r\n{"type":"chatter"}\r\n{"type":"suggestion","x":1,"moves":)" +
                                 move + R"(}\r\n')")),
            "none");
}

TEST(Engine, ThatEndsIsReported) {
  EXPECT_EQ(fault_of("/no/such/engine 2>/dev/null"),
            R"(the engine exited with status 127 before its "info" message)");
  EXPECT_EQ(fault_of(engine_that("exit 3")), "the engine exited with status 3 before its suggestion");
  EXPECT_THAT(fault_of(engine_that("kill -KILL $$")), HasSubstr("crashed (Killed)"));
  EXPECT_THAT(fault_of(engine_that("exec >&-")), HasSubstr("closed its input or output"));
  EXPECT_THAT(
      fault_of(
          R"(echo '{"type":"info"}'; echo '{"type":"error","reason":"unsupported_rules"}'; cat >/dev/null)"),
      HasSubstr("reported an error: unsupported_rules"));
}

TEST(Engine, ThatHangsIsEndedWithAllThatItStarted) {
  const test::TempFolder folder;
  const std::string command = "sleep 600 & echo $! > '" + (folder / "pid").string() + "'; wait";
  EXPECT_THAT(fault_of(command, std::chrono::seconds(2)),
              HasSubstr(R"(timed out: it sent no "info" message within 2 s)"));
  const std::filesystem::path process =
      "/proc/" + std::to_string(std::stoi(test::contents_of(folder / "pid")));
  EXPECT_TRUE(test::eventually([&] {
    std::error_code gone;
    return std::filesystem::read_symlink(process / "exe", gone).empty();
  }));
}

TEST(Engine, ThatBabblesIsReported) {
  EXPECT_THAT(fault_of(engine_that(R"(printf 'hello \033[2J\n')")),
              HasSubstr("not a TBP message: hello \uFFFD[2J"));
  EXPECT_THAT(fault_of(engine_that("echo '[1]'")), HasSubstr("not a TBP message"));
  EXPECT_THAT(fault_of(engine_that("cat /dev/zero")), HasSubstr("more than 1 MiB"));
  EXPECT_THAT(fault_of(R"(yes '{"type":"chatter"}')", std::chrono::seconds(1)), HasSubstr("timed out"));
  EXPECT_THAT(fault_of(suggesting("7")), HasSubstr(R"(no list of "moves")"));
  EXPECT_THAT(fault_of(suggesting("[7]")), HasSubstr(R"(no valid "type")"));
  EXPECT_THAT(fault_of(suggesting(move_json("T", "up", "4", "0"))), HasSubstr(R"(no valid "orientation")"));
  EXPECT_THAT(fault_of(suggesting("[]")), HasSubstr("suggested no move"));
}

TEST(Engine, ThatSuggestsTheImpossibleIsReported) {
  EXPECT_EQ(fault_of(suggesting(move_json("T", "north", "4", "9"))),
            "the engine suggested an impossible move: no keys lock T facing north at x 4, y 9 (the piece in "
            "play is T)");
  for (const std::string& moves :
       {move_json("O", "north", "4", "0"), move_json("T", "north", "9", "0"),
        move_json("T", "north", "260", "0"), move_json("T", "north", "1e30", "0"),
        move_json("T", "north", "4.5", "0"), move_json("T", "north", "4", "null")}) {
    EXPECT_THAT(fault_of(suggesting(moves)), HasSubstr("impossible move")) << moves;
  }
}

}  // namespace
}  // namespace tenwide::cli
