#include <array>
#include <csignal>
#include <span>

#include "common/rules/game.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/snapshot.hpp"
#include "proto/protocol.pb.h"
#include "tests/client/cli/loopback.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/support/modes.hpp"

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

TEST(PlayRemarks, TheyComeOnLinesOfTheirOwnBeforeTheWordOnSaving) {
  const std::string id(24, 'a');
  std::array<pb::ServerMessage, 5> told;
  told[0].mutable_welcome()->set_protocol_version(wire::kProtocolVersion);
  told[1].mutable_table()->set_game_id(id);
  told[1].mutable_table()->add_seats()->set_name("Ada");
  told[1].mutable_table()->set_own_seat(0);
  rules::Board board = rules::Game(test::mode("classic"), {1, 2}).board();
  board.falling.reset();
  board.ending = rules::Ending::ToppedOut;
  wire::write_own_snapshot(board, 0, 0, *told[2].mutable_snapshot());
  told[3].mutable_result()->set_game_id(id);
  pb::Standing& standing = *told[3].mutable_result()->add_standings();
  standing.set_name("Ada");
  standing.set_place(1);
  pb::Saving& saving = *told[4].mutable_saving();
  saving.set_game_id(id);
  saving.set_state(pb::Saving::SAVED);
  saving.set_rank(3);
  saving.set_flag(pb::FLAG_SPEED);

  const LoopbackListener server([&](int socket) {
    receive_some(socket);
    send_all(socket, wire::frame_of(told[0]));
    wire::FrameDecoder decoder(wire::kMaxClientFrame);
    for (std::string bytes; !(bytes = receive_some(socket)).empty();) {
      std::string_view rest = bytes;
      for (pb::ClientMessage request; const auto frame = decoder.next(rest);) {
        if (!wire::parse(request, *frame)) continue;
        pb::ServerMessage pong;
        pong.mutable_pong()->set_token(request.ping().token());
        if (request.has_ping()) send_all(socket, wire::frame_of(pong));
        if (!request.has_play()) continue;
        for (const auto& message : std::span(told).subspan(1)) send_all(socket, wire::frame_of(message));
      }
    }
  });
  EXPECT_THAT(Terminal().run({"play", "--name", "Ada", "--plain", "--connect", server.address()}),
              Exits(0,
                    "too many pieces a second; its rank is among the bots\n"
                    "tenwide-cli: game over, lines 0, score 0: saved as game " +
                        id + ", rank 3\n"));
}

}  // namespace
}  // namespace tenwide::test
