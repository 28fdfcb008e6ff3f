#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "tests/client/cli/bot/engines.hpp"
#include "tests/support/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::cli {
namespace {

using test::Arguments;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr int kLinesOfABoard = 28;

int figure_in(const std::string& board, const std::string& name) {
  return std::stoi(board.substr(board.rfind('\n' + name + ' ') + name.size() + 2));
}

int boards_in(const std::string& output) {
  return static_cast<int>(std::ranges::count(output, '\n')) / kLinesOfABoard;
}

/// Of a game without garbage.
int pieces_in(const std::string& board) {
  const std::string rows = board.substr(0, board.find("piece"));
  const auto cells = std::ranges::count_if(rows, [](char mark) { return mark >= 'A' && mark <= 'Z'; });
  return (static_cast<int>(cells) + 10 * figure_in(board, "lines")) / 4;
}

class BotCommand : public testing::Test {
 protected:
  [[nodiscard]] Arguments command(const std::string& name, const Arguments& more) const {
    Arguments all{test::program("tenwide-cli"), name, "--connect", server_->address()};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  test::Finished run(const std::string& name, const Arguments& more) {
    return test::run(command(name, more), "", home_);
  }

  /// On the same port.
  void restart_server(int signal) {
    const std::uint16_t port = server_->port();
    server_->signal(signal);
    server_->wait();
    server_.emplace(folder_ / "data", Arguments{}, port);
  }

  static bool says(const test::Process& bot, const std::string& text, std::size_t from = 0) {
    return test::eventually([&] { return bot.errors().find(text, from) != std::string::npos; });
  }

  bool lists(const std::string& name) {
    return test::eventually([&] { return run("games", {}).output.find(name) != std::string::npos; });
  }

  test::TempFolder folder_;
  test::Environment home_ = test::home_in(folder_ / "home");
  std::optional<test::ServerProcess> server_{std::in_place, folder_ / "data"};
};

TEST_F(BotCommand, ResignsAfterItsPiecesAndRanksAmongBotsOnly) {
  const auto played = run("bot", {"--name", "Robo", "--level", "Novice", "--pps", "200", "--pieces", "30"});
  ASSERT_EQ(played.status, 0) << played.errors;
  EXPECT_EQ(boards_in(played.output), 1);
  EXPECT_EQ(pieces_in(played.output), 30);
  EXPECT_THAT(played.errors, HasSubstr("saved as game"));
  EXPECT_THAT(run("top", {"--view", "bots"}).output, HasSubstr("Robo"));
  EXPECT_THAT(run("top", {"--view", "games"}).output, Not(HasSubstr("Robo")));
}

TEST_F(BotCommand, FinishesAMarathonThroughItsFastestLevel) {
  const auto played =
      run("bot", {"--name", "Robo", "--mode", "marathon", "--level", "expert", "--pps", "1000"});
  ASSERT_EQ(played.status, 0) << played.errors;
  EXPECT_GE(figure_in(played.output, "lines"), 150);
}

TEST_F(BotCommand, SeatsAnEngine) {
  const auto played = run("bot", {"--name", "Guest", "--mode", "versus", "--engine",
                                  sample_engine(folder_ / "log"), "--pps", "100", "--pieces", "40"});
  ASSERT_EQ(played.status, 0) << played.errors;
  EXPECT_EQ(pieces_in(played.output), 40);
  EXPECT_GE(figure_in(played.output, "lines"), 8);
}

TEST_F(BotCommand, AnEngineThatFailsEndsItsGame) {
  const auto played = run("bot", {"--name", "Guest", "--mode", "sprint", "--engine", engine_that("exit 3")});
  EXPECT_EQ(played.status, 1);
  EXPECT_THAT(played.errors, HasSubstr("the engine exited with status 3"));
  EXPECT_THAT(played.output, HasSubstr("over yes"));
  EXPECT_THAT(run("games", {}).output, Not(HasSubstr("Guest")));
}

TEST_F(BotCommand, PlaysRematchesInARoom) {
  const auto in_room = [&](const std::string& name, const std::string& pieces) {
    return command("bot", {"--name", name, "--room", "Den", "--mode", "versus", "--pps", "20", "--matches",
                           "2", "--pieces", pieces});
  };
  test::Process loser(in_room("Loser", "5"), home_);
  const auto winner = test::run(in_room("Winner", "100000"), "", test::home_in(folder_ / "other"));
  EXPECT_EQ(winner.status, 0) << winner.errors;
  EXPECT_EQ(boards_in(winner.output), 2);
  EXPECT_EQ(boards_in(loser.read_to_end()), 2);
  EXPECT_EQ(loser.wait(), 0) << loser.errors();
  EXPECT_THAT(winner.errors, ContainsRegex("(won the match.*saved as game.*){2}"));
  EXPECT_THAT(loser.errors(), ContainsRegex("(lost the match, in place 2 of 2.*saved as game.*){2}"));
}

TEST_F(BotCommand, AnEngineWithNoMoveForfeitsEachGameAndStaysForTheNext) {
  test::Process rival(command("bot", {"--name", "Rival", "--quick", "--matches", "2"}),
                      test::home_in(folder_ / "other"));
  const auto played = run("bot", {"--name", "Guest", "--quick", "--matches", "2", "--engine",
                                  engine_that(R"(echo '{"type":"suggestion","moves":[]}')")});
  EXPECT_EQ(played.status, 0) << played.errors;
  EXPECT_THAT(played.errors, ContainsRegex("(it forfeits this game.*lost the match.*){2}"));
}

TEST_F(BotCommand, MakesItsRoomAgainAfterARestartInTheMiddleOfAMatch) {
  test::Process host(
      command("bot", {"--name", "Host", "--room", "Den", "--mode", "versus", "--matches", "1"}),
      test::home_in(folder_ / "other"));
  ASSERT_TRUE(says(host, "ready in"));
  test::Process bot(command("bot", {"--name", "Robo", "--room", "Den", "--matches", "0"}), home_);
  ASSERT_TRUE(lists("Robo"));
  host.signal(SIGSTOP);
  const std::size_t said = bot.errors().size();
  restart_server(SIGTERM);
  EXPECT_TRUE(says(bot, "ready in the versus room Den", said)) << bot.errors();
  host.signal(SIGCONT);
  EXPECT_TRUE(lists("Robo")) << host.errors();
  bot.signal(SIGTERM);
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_EQ(host.wait(), 0) << host.errors();
  EXPECT_THAT(host.errors(), HasSubstr("won the match"));
}

TEST_F(BotCommand, JoinsTheRoomOfALinkButNeverMakesItAndWatchFollowsTheSameLink) {
  const std::string link = "http://" + server_->address() + "/play#room=The+Den%21";
  const auto linked = [&](test::Arguments arguments) {
    arguments.insert(arguments.begin(), test::program("tenwide-cli"));
    arguments.insert(arguments.end(), {"--connect", link});
    return arguments;
  };
  EXPECT_THAT(test::run(linked({"bot", "--name", "Robo"}), "", home_).errors, HasSubstr("no room"));
  EXPECT_EQ(test::run(linked({"bot", "--name", "Robo", "--quick"}), "", home_).status, 2);

  test::Process host(
      command("bot", {"--name", "Host", "--room", "The Den!", "--mode", "versus", "--matches", "1"}),
      test::home_in(folder_ / "other"));
  ASSERT_TRUE(says(host, "ready in"));
  test::Process bot(linked({"bot", "--name", "Robo", "--matches", "1"}), home_);
  ASSERT_TRUE(says(bot, "ready in the versus room The Den!"));
  test::Process watcher(linked({"watch"}), test::home_in(folder_ / "third"));
  ASSERT_TRUE(watcher.read_line()) << watcher.errors();
  bot.signal(SIGTERM);
  watcher.read_to_end();
  EXPECT_EQ(watcher.wait(), 0) << watcher.errors();
}

TEST_F(BotCommand, DoesNotMakeAPublicRoomOfACode) {
  test::RawClient host(server_->port());
  host.hello("Host");
  pb::ClientMessage request;
  pb::CreateRoom& room = *request.mutable_create_room();
  room.set_name("Den");
  room.set_mode(pb::MODE_VERSUS);
  room.set_capacity(2);
  room.set_by_code(true);
  host.send(request);
  const std::string code = host.await(pb::ServerMessage::kRoom).room().code();
  test::Process bot(command("bot", {"--name", "Robo", "--room", code, "--matches", "0"}), home_);
  ASSERT_TRUE(says(bot, "ready in the versus room Den"));
  restart_server(SIGTERM);
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_THAT(bot.errors(), HasSubstr("no room"));
}

TEST_F(BotCommand, FindsAnotherQuickMatchAfterARestartAndAfterItsOpponentLeaves) {
  test::Process bot(command("bot", {"--name", "Robo", "--quick", "--matches", "0"}), home_);
  const auto visit = [&] {
    return test::run(command("bot", {"--name", "Visitor", "--quick", "--pieces", "1"}), "",
                     test::home_in(folder_ / "other"));
  };
  EXPECT_THAT(visit().errors, HasSubstr("lost the match"));
  restart_server(SIGKILL);
  EXPECT_THAT(visit().errors, HasSubstr("lost the match"));
  EXPECT_THAT(visit().errors, HasSubstr("lost the match"));
  EXPECT_TRUE(bot.running()) << bot.errors();
}

TEST_F(BotCommand, PlaysSoloGamesThroughACrashAndARestart) {
  test::Process bot(command("bot", {"--name", "Robo", "--pps", "30", "--pieces", "20", "--matches", "0"}),
                    home_);
  for (const int signal : {SIGKILL, SIGTERM}) {
    ASSERT_TRUE(lists("Robo"));
    restart_server(signal);
    const std::size_t said = bot.errors().size();
    ASSERT_TRUE(says(bot, "saved as game", said)) << bot.errors();
  }
  EXPECT_TRUE(bot.running()) << bot.errors();
}

TEST_F(BotCommand, AnEngineThatStartsAfreshGetsMostOfALongInterval) {
  // It has a move only once it has searched for a second, and there are three between drops.
  const std::string engine =
      "(while read -r line; do case \"$line\" in *start*) t=$(date +%s%N);; "
      "*suggest*) [ $(($(date +%s%N) - t)) -gt 1000000000 ] || exit;; esac; printf '%s\\n' \"$line\"; done) "
      "| " +
      sample_engine(folder_ / "log");
  const auto played = run(
      "bot", {"--name", "Guest", "--mode", "versus", "--engine", engine, "--pps", "0.33", "--pieces", "1"});
  EXPECT_EQ(played.status, 0) << played.errors;
}

TEST_F(BotCommand, AnInterruptResigns) {
  test::Process bot(command("bot", {"--name", "Robo", "--level", "master"}), home_);
  ASSERT_TRUE(test::eventually([&] { return run("games", {}).output.find("Robo") != std::string::npos; }));
  bot.signal(SIGINT);
  EXPECT_THAT(bot.read_to_end(), HasSubstr("over yes"));
  EXPECT_EQ(bot.wait(), 0);
}

TEST_F(BotCommand, NamesTheOptionThatIsWrong) {
  for (Arguments wrong : std::vector<Arguments>{{"--level", "wizard"},
                                                {"--pps", "0"},
                                                {"--pps", "nan"},
                                                {"--pieces", "-1"},
                                                {"--pieces", "1x"},
                                                {"--engine", " "},
                                                {"--engine", "true", "--level", "master"},
                                                {"--matches", "2"},
                                                {"--quick", "--room", "Den"},
                                                {"--mode", "classic", "--quick"},
                                                {"--mode", "sprint", "--room", "Den"}}) {
    const std::string option = wrong.front();
    wrong.insert(wrong.end(), {"--name", "Robo"});
    const auto refused = run("bot", wrong);
    EXPECT_EQ(refused.status, 2) << option;
    EXPECT_THAT(refused.errors, HasSubstr(option));
  }
}

}  // namespace
}  // namespace tenwide::cli
