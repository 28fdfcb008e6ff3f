#include <csignal>

#include "tests/client/cli/loopback.hpp"
#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using Play = WithServer;

TEST_F(Play, EachLineIsAnsweredWithOneBoard) {
  const auto game = user.start(online({"play", "--name", "Ada", "--mode", "Marathon"}));
  EXPECT_THAT(read_board(*game), testing::ContainsRegex("next [IOTJLZS]{5}\n"));
  EXPECT_EQ(locked_cells(board_after(*game, "left left DROP\r")), 4);
  EXPECT_EQ(locked_cells(board_after(*game, "")), 4);
  EXPECT_EQ(locked_cells(board_after(*game, "# drop")), 4);
  EXPECT_THAT(board_after(*game, "wait 10 hold"), testing::Not(HasSubstr("hold -")));
  game->write("drop drop");
  game->close_input();
  EXPECT_EQ(locked_cells(read_board(*game)), 12);
  EXPECT_EQ(game->read_to_end(), "");
  EXPECT_EQ(game->wait(), 0);
  EXPECT_THAT(game->errors(), HasSubstr("not kept"));
}

TEST_F(Play, AtGameOverItWaitsForTheSavingAndNotForMoreInput) {
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  EXPECT_THAT(board_after(*game, repeated("drop ", 40)), EndsWith("over yes\n"));
  EXPECT_EQ(game->wait(), 0);
  EXPECT_EQ(game->read_to_end(), "");
  EXPECT_THAT(game->errors(), testing::ContainsRegex("saved as game [0-9a-f]{24}, rank 1"));
}

TEST_F(Play, AGameThatEndsWhileInputIsIdleIsNoticed) {
  const auto game = user.start(online({"play", "--name", "Ada", "--mode", "sprint"}));
  // Once the stack is so high that a piece rests as it appears, it locks by itself in half a second.
  for (std::string board = read_board(*game);
       board.substr(0, 33).find_first_of("IOTJLZS") == std::string::npos;) {
    board = board_after(*game, "drop");
  }
  EXPECT_THAT(read_board(*game), EndsWith("over yes\n"));
  EXPECT_EQ(game->wait(), 0);
}

TEST_F(Play, ALineOfManyActionsIsSplitIntoFrames) {
  const Finished game = user.run(online({"play", "--name", "Ada"}), repeated("left right ", 550) + "drop\n");
  EXPECT_EQ(game.status, 0) << game.errors;
  EXPECT_EQ(locked_cells(game.output.substr(game.output.size() / 2)), 4);
}

TEST_F(Play, AnUnknownWordIsNamedAndItsLineIsNotPlayed) {
  const Finished game = user.run(online({"play", "--name", "Ada"}), "left\ndrop jump\ndrop\n");
  EXPECT_THAT(game, Exits(1, "line 2: unknown word 'jump'"));
  EXPECT_EQ(lines_in(game.output), 2 * kBoardLines);
  EXPECT_EQ(user.run(online({"games", "--json"})).output, "[]\n");
}

TEST_F(Play, AWaitingGameIsContinuedOnlyOnRequest) {
  EXPECT_THAT(user.run(online({"play", "--name", "Ada", "--resume"})), Exits(1, "no game waiting"));
  for (const bool resume : {true, false}) {
    const auto first = user.start(online({"play", "--name", "Ada"}));
    read_board(*first);
    board_after(*first, "drop");
    EXPECT_THAT(user.run(online({"play", "--name", "ada"})), Exits(1, "playing on another connection"));
    first->signal(SIGKILL);
    ASSERT_TRUE(
        eventually([&] { return user.run(online({"games"})).output.find("paused") != std::string::npos; }));

    const Finished second = user.run(online({"play", "--name", "Ada", resume ? "--resume" : "--bot"}));
    EXPECT_THAT(second, Exits(0, resume ? "" : "had a game waiting"));
    EXPECT_EQ(locked_cells(second.output), resume ? 4 : 0);
  }
}

TEST_F(Play, AKilledLinkLosesNoActionAndRepeatsNone) {
  BreakingProxy proxy(server->port());
  const auto game = user.start({"play", "--name", "Ada", "--connect", proxy.address()});
  read_board(*game);
  int pieces = 0;
  for (const auto where : {BreakingProxy::Break::BeforeServer, BreakingProxy::Break::AfterServer}) {
    proxy.next_break = where;
    EXPECT_EQ(locked_cells(board_after(*game, "drop")), 4 * ++pieces);
  }
  EXPECT_EQ(proxy.links, 3);
  game->close_input();
  EXPECT_EQ(game->wait(), 0);
}

TEST_F(Play, TheGameGoesOnAfterTheServerRestarts) {
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  board_after(*game, "drop");
  server->stop();
  game->write("drop\n");
  restart_server();
  EXPECT_EQ(locked_cells(read_board(*game)), 8);
  EXPECT_THAT(game->errors(), HasSubstr("shutting down; reconnecting"));
  EXPECT_THAT(board_after(*game, "resign"), EndsWith("over yes\n"));
  EXPECT_EQ(game->wait(), 0);
}

TEST_F(Play, ABanEndsItWithTheReason) {
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  ASSERT_EQ(run({program("tenwide-server"), "--data", data.path(), "ban", "Ada"}).status, 0);
  EXPECT_EQ(game->wait(), 1);
  EXPECT_THAT(game->errors(), HasSubstr("banned"));
}

}  // namespace
}  // namespace tenwide::test
