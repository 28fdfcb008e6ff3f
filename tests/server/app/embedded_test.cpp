#include "server/app/embedded.hpp"

#include <gmock/gmock.h>

#include "server/app/config.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::app {
namespace {

std::uint32_t rank_of_a_new_game(const EmbeddedServer& server) {
  test::RawClient player(server.port());
  player.hello("Ann");
  player.play();
  return player.top_out().rank();
}

TEST(Embedded, KeepsItsOwnLeaderboardAndAnUnfinishedGame) {
  const test::TempFolder folder;
  std::string game_id;
  {
    const EmbeddedServer server(folder.path());
    EXPECT_EQ(server.warning(), "");
    EXPECT_EQ(rank_of_a_new_game(server), 1U);
    test::RawClient player(server.port());
    player.hello("Bo");
    game_id = player.play().game_id();
    player.act(pb::ACTION_DROP);
  }
  const EmbeddedServer server(folder.path());
  EXPECT_EQ(rank_of_a_new_game(server), 2U);
  EXPECT_EQ(test::RawClient(server.port()).hello("Bo").resumable().game_id(), game_id);
  EXPECT_NE(EmbeddedServer::default_folder(), Config::default_data_folder());
}

TEST(Embedded, AResignationSentJustBeforeTheEndCounts) {
  const test::TempFolder folder;
  {
    const EmbeddedServer server(folder.path());
    test::RawClient player(server.port());
    player.hello("Bo");
    player.play();
    pb::ClientMessage resign;
    resign.mutable_resign();
    player.send(resign);
    player.socket().close_output();
  }
  EXPECT_FALSE(test::RawClient(EmbeddedServer(folder.path()).port()).hello("Bo").has_resumable());
}

TEST(Embedded, ASecondWindowStillPlaysAndIsWarned) {
  const test::TempFolder folder;
  const EmbeddedServer first(folder.path());
  const EmbeddedServer second(folder.path());
  EXPECT_THAT(second.warning(), testing::HasSubstr("another window"));
  EXPECT_EQ(rank_of_a_new_game(second), 1U);
  EXPECT_EQ(rank_of_a_new_game(first), 1U);
}

TEST(Embedded, AFolderThatCannotBeWrittenStillPlaysAndIsNamed) {
  const test::TempFolder folder;
  const EmbeddedServer server(folder.write("file", "") / "inside");
  EXPECT_THAT(server.warning(), testing::HasSubstr("file/inside"));
  EXPECT_EQ(rank_of_a_new_game(server), 1U);
}

TEST(Embedded, ShowsNothingToWebPagesOnTheSameMachine) {
  const test::TempFolder folder;
  const EmbeddedServer server(folder.path());
  EXPECT_EQ(test::http_get(server.port(), "/api/top").status, 403);
}

}  // namespace
}  // namespace tenwide::app
