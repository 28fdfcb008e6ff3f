// The server crashes between the end of a solo game and its saving.
#include <SQLiteCpp/Database.h>

#include <csignal>

#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

class LostEnd : public WithServer {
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
  [[nodiscard]] bool has_games() const { return games() != "[]\n"; }

 private:
  std::optional<SQLite::Database> lock_;
};

TEST_F(LostEnd, PlayEndsTheGameAgain) {
  // Only a game with a line is kept, so a bot begins it.
  auto bot = user.start(online({"bot", "--name", "Ada", "--pps", "30"}));
  ASSERT_TRUE(eventually([&] { return testing::Value(games(), ContainsRegex("\"lines\": *[1-9]")); }));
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

TEST_F(LostEnd, ABotPlaysOnFromTheCheckpoint) {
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

}  // namespace
}  // namespace tenwide::test
