// The server crashes, and solo games go back to their checkpoints.
#include <SQLiteCpp/Database.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

class ServerCrash : public WithServer {
 protected:
  /// Leaves the games under way in the journal, and lets nothing more be written.
  void checkpoint_and_lock() {
    restart_server();
    lock_.emplace((data / "tenwide.db").c_str(), SQLite::OPEN_READWRITE, 10'000);
    lock_->exec("BEGIN IMMEDIATE");
  }

  void crash() {
    server->signal(SIGKILL);
    server->wait();
    lock_.reset();
    restart_server();
  }

  [[nodiscard]] std::string games() const { return user.run(online({"games", "--json"})).output; }
  [[nodiscard]] bool has_lines() const { return testing::Value(games(), ContainsRegex("\"lines\": *[1-9]")); }
  [[nodiscard]] bool has_games() const { return games() != "[]\n"; }

 private:
  std::optional<SQLite::Database> lock_;
};

TEST_F(ServerCrash, PlayEndsAGameAgainWhoseEndWasLost) {
  // Only a game with a line is kept, so a bot begins it.
  auto bot = user.start(online({"bot", "--name", "Ada", "--pps", "30"}));
  ASSERT_TRUE(eventually([&] { return has_lines(); }));
  bot.reset();
  const auto game = user.start(online({"play", "--name", "Ada", "--bot", "--resume"}));
  read_board(*game);
  checkpoint_and_lock();
  ASSERT_THAT(board_after(*game, "resign"), EndsWith("over yes\n"));
  crash();
  EXPECT_EQ(game->wait(), 0);
  EXPECT_THAT(game->errors(), HasSubstr("saved as game"));
  EXPECT_FALSE(has_games());
}

TEST_F(ServerCrash, ABotPlaysAGameOnWhoseEndWasLost) {
  const auto bot = user.start(online({"bot", "--name", "Robo", "--pps", "5", "--pieces", "25"}));
  ASSERT_TRUE(eventually([&] { return has_games(); }));
  bot->signal(SIGSTOP);
  checkpoint_and_lock();
  bot->signal(SIGCONT);
  ASSERT_TRUE(eventually([&] { return !has_games(); }));
  crash();
  EXPECT_EQ(bot->wait(), 0);
  EXPECT_THAT(bot->errors(), HasSubstr("saved as game"));
  EXPECT_FALSE(has_games());
}

TEST_F(ServerCrash, ABotDoesNotHurryThroughThePiecesThatWereLost) {
  const auto bot =
      user.start(online({"bot", "--name", "Robo", "--mode", "sprint", "--pps", "5", "--pieces", "50"}));
  ASSERT_TRUE(eventually([&] { return has_games(); }));
  bot->signal(SIGSTOP);
  checkpoint_and_lock();
  bot->signal(SIGCONT);
  ASSERT_TRUE(
      eventually([&] { return testing::Value(games(), ContainsRegex("\"lines\": *([6-9]|1[0-9])")); }));
  crash();
  ASSERT_EQ(bot->wait(), 0);
  const std::string said = bot->errors();
  EXPECT_THAT(said, HasSubstr("the server has lost the last moves"));
  const std::string game = said.substr(said.find("as game ") + 8, 24);
  const std::string replay = data / "sprint.twreplay";
  ASSERT_EQ(user.run(online({"replay", "get", game, replay})).status, 0);
  const auto stats = nlohmann::json::parse(user.run({"replay", "stats", replay, "--json"}).output);
  EXPECT_LT(stats.at(0).at("pps").get<double>(), 5.5);
}

}  // namespace
}  // namespace tenwide::test
