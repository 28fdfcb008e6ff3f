#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "client/native/network.hpp"
#include "client/session/session.hpp"
#include "common/replay/file.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/support/bot_replay.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using Reading = WithServer;

void start_game(client::Session& session) {
  session.play({"classic"});
  for (int tries = 0; session.own_board() == nullptr && tries < 600; ++tries) {
    client::wait_for(session, 100);
    session.update(0);
  }
  if (session.own_board() == nullptr) throw std::runtime_error("the game did not start");
}

TEST_F(Reading, TopShowsSavedGamesAsATableAndAsJson) {
  EXPECT_EQ(user.run(online({"top", "--json"})).output, "[]\n");
  ASSERT_EQ(top_out("小明").status, 0);
  ASSERT_EQ(top_out("Ada").status, 0);
  EXPECT_THAT(user.run(online({"top"})).output,
              ContainsRegex("^Rank  Name  Score.*\n   1  小明      0.*\n   2  Ada       0"));
  EXPECT_THAT(user.run(online({"top", "--player", "ADA", "--json"})).output,
              testing::MatchesRegex(R"(\[\{"rank":[0-9],"name":"Ada","score":0,"lines":0,"time_ms":[0-9]+,)"
                                    R"("game_id":"[0-9a-f]{24}","finished_at":"[-0-9T:]+Z"[^{]*)"));
  EXPECT_EQ(user.run(online({"top", "--view", "bots", "--json"})).output, "[]\n");
  EXPECT_EQ(user.run(online({"top", "--mode", "sprint", "--json"})).output, "[]\n");
}

TEST_F(Reading, TopGoesOnDownAndHistoryListsAPlayersGames) {
  for (const char* name : {"Ada", "a+b/c", "Ada"}) ASSERT_EQ(top_out(name).status, 0);
  EXPECT_THAT(user.run(online({"top", "--offset", "1", "--limit", "1"})).output,
              testing::MatchesRegex("Rank[^\n]*\n   2  a\\+b/c [^\n]*\n"));
  EXPECT_THAT(user.run(online({"top", "--offset", "3"})), Exits(0, "not that long"));
  EXPECT_THAT(user.run(online({"top", "--limit", "0"})), Exits(2, "from 1 to 10000"));

  EXPECT_EQ(lines_in(user.run(online({"history", "--player", "ada"})).output), 1 + 2);
  EXPECT_THAT(user.run(online({"history", "--player", "Ada", "--limit", "1", "--json"})).output,
              testing::MatchesRegex(R"(\[\{"game_id":"[0-9a-f]{24}","mode":"classic","revision":1,"score":0,)"
                                    R"("lines":0,"time_ms":[0-9]+,"finished_at":"[-0-9T:]+Z"[^{]*)"));
  EXPECT_EQ(user.run(online({"history", "--player", "Ada", "--mode", "sprint", "--json"})).output, "[]\n");
  EXPECT_THAT(user.run(online({"history", "--player", "Bob"})), Exits(1, "no player with that name"));
  EXPECT_THAT(user.run(online({"history"})), Exits(2, "--player"));
}

TEST_F(Reading, TheModesAreTheServers) {
  EXPECT_THAT(user.run(online({"modes"})).output, ContainsRegex("\ndig +time +no +Clear ten rows"));
  EXPECT_THAT(user.run(online({"modes", "--json"})).output,
              HasSubstr(R"({"mode":"ultra","revision":1,"current":true,)"));
  EXPECT_EQ(user.run(online({"top", "--mode", "Dig@1", "--json"})).output, "[]\n");
  EXPECT_THAT(user.run(online({"top", "--mode", "dig@99"})),
              Exits(2, "dig has no revision 99; its newest is"));
  EXPECT_THAT(user.run(online({"top", "--mode", "zen"})), Exits(2, "no mode zen; the modes are classic, "));
}

TEST_F(Reading, GamesListsEveryPage) {
  constexpr int kPlayers = 205;
  const client::Destination destination{wire::parse_address(server->address()).value(),
                                        client::Security::Plain, user.home / "many"};
  // Each leaves its game waiting, which is still a live one.
  for (int player = 0; player < kPlayers; ++player) {
    client::Session session({.name = text::parse_name("P" + std::to_string(player))},
                            client::make_transport(destination), 0);
    start_game(session);
  }
  EXPECT_EQ(lines_in(user.run(online({"games"})).output), 1 + kPlayers);
  EXPECT_THAT(user.run(online({"games", "--json"})).output,
              HasSubstr(R"("name":"P204","mode":"classic","lines":0)"));
}

TEST_F(Reading, WhatASessionQueuesJustBeforeItEndsIsStillSent) {
  {
    client::Session session({.name = text::parse_name("Ada"), .predict = false},
                            client::make_transport({wire::parse_address(server->address()).value(),
                                                    client::Security::Tls, user.home / "own"}),
                            0);
    start_game(session);
    for (int piece = 0; piece < 30; ++piece) session.act(rules::Action::Drop, 0);
  }
  client::finish_sending();
  EXPECT_TRUE(eventually([&] { return user.run(online({"top"})).output.find("Ada") != std::string::npos; }));
}

TEST_F(Reading, WatchPrintsBoardsIntoAPipeUntilTheGameEnds) {
  EXPECT_THAT(user.run(online({"watch", "Ada"})), Exits(1, "Ada is not playing"));
  const auto watcher = user.start(online({"watch", "ada", "--wait"}));
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  EXPECT_EQ(locked_cells(read_board(*watcher)), 0);
  const std::string last = board_after(*game, repeated("drop ", 40));
  const std::string rest = watcher->read_to_end();
  EXPECT_EQ(watcher->wait(), 0);
  EXPECT_THAT(rest, testing::EndsWith(last));
  EXPECT_EQ(lines_in(rest) % kBoardLines, 0);
}

TEST_F(Reading, WatchRedrawsInPlaceOnATerminal) {
  const int screen = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  ASSERT_TRUE(screen >= 0 && ::grantpt(screen) == 0 && ::unlockpt(screen) == 0);
  const auto game = user.start(online({"play", "--name", "Ada"}));
  read_board(*game);
  Process watcher({"/bin/sh", "-c", R"(exec "$0" watch Ada --connect "$1" > "$2")", program("tenwide-cli"),
                   server->address(), ::ptsname(screen)},
                  user.environment);
  std::string drawn;
  const auto shows = [&](std::string_view text) {
    return eventually([&] {
      std::array<char, 4096> block{};
      if (const ssize_t count = ::read(screen, block.data(), block.size()); count > 0)
        drawn.append(block.data(), count);
      return drawn.find(text) != std::string::npos;
    });
  };
  EXPECT_TRUE(shows("over no"));
  game->close_input();
  EXPECT_TRUE(shows("over yes"));
  EXPECT_NE(drawn.find("\x1b[H"), drawn.rfind("\x1b[H"));
  EXPECT_EQ(watcher.wait(), 0);
  ::close(screen);
}

TEST_F(Reading, TheStatsOfAReplayOfRelease1HaveNoKeys) {
  const std::string file = data_file("golden/match.twreplay");
  const Finished table = user.run({"replay", "stats", file});
  EXPECT_THAT(table.output, ContainsRegex("[0-9]\\.[0-9]{2} +unknown +unknown\n"));
  EXPECT_THAT(user.run({"replay", "stats", file, "--json"}).output,
              HasSubstr(R"("kpp":null,"finesse_faults":null},{"name":)"));
  EXPECT_THAT(user.run({"replay", "stats", "-"}, "TWREPLAY"), Exits(1, "cut off"));
}

TEST_F(Reading, AReplayEndsOnTheBoardThatWasPlayed) {
  const Finished game = top_out("Ada");
  const std::string id = game.errors.substr(game.errors.find("as game ") + 8, 24);
  const std::string file = user.home / "game.twreplay";
  ASSERT_THAT(user.run(online({"replay", "get", id, file})), Exits(0, ""));
  const Finished checked = user.run({"replay", "check", file});
  EXPECT_THAT(checked, Exits(0, "verified: Ada"));
  EXPECT_EQ(lines_in(checked.output), kBoardLines);
  EXPECT_THAT(game.output, testing::EndsWith(checked.output));

  EXPECT_THAT(user.run({"replay", "fumen", file}).output, testing::MatchesRegex("v115@[A-Za-z0-9+/]+\n"));
  EXPECT_NE(user.run({"replay", "fumen", file, "--seat", "1"}).status, 0);

  std::string bytes = contents_of(file);
  EXPECT_THAT(user.run(online({"replay", "get", std::string(24, '0'), file})), Exits(1, "no replay"));
  EXPECT_EQ(contents_of(file), bytes);
  EXPECT_THAT(user.run({"replay", "check", "-"}, bytes.substr(0, bytes.size() - 5)), Exits(1, "cut off"));
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_THAT(user.run({"replay", "check", "-"}, bytes), Exits(1, "altered"));
}

TEST(ReplayReview, ListsTheWorstPlacementsOfTheSeatThatIsAskedFor) {
  const Terminal user;
  const rules::Seed seed{4, 0};
  const std::string heaped = replay::to_file(bot_replay(
      mode("classic"), seed, 12, [](const rules::Board&) { return std::vector{rules::Action::Drop}; }));
  const auto review = nlohmann::json::parse(user.run({"replay", "review", "-", "--json"}, heaped).output);
  EXPECT_LT(review["accuracy"], 60);
  ASSERT_GT(review["mistakes"].size(), 1U);
  EXPECT_GE(review["mistakes"][0]["loss"], review["mistakes"][1]["loss"]);
  EXPECT_THAT(user.run({"replay", "review", "-"}, heaped).output,
              testing::HasSubstr(review["mistakes"][0]["text"].get<std::string>()));

  const std::string clean =
      replay::to_file(bot_replay(mode("classic"), seed, 6, strategy_of(bot::Level::Master, 9000)));
  EXPECT_EQ(user.run({"replay", "review", "-"}, clean).output,
            "Ann: accuracy 100.0%, pieces 6\nNo mistakes were found.\n");
  EXPECT_THAT(user.run({"replay", "review", "-", "--seat", "1"}, clean), Exits(1, "no seat 1"));
  EXPECT_THAT(user.run({"replay", "review", "-"}, clean.substr(1)), Exits(1, "not a"));
}

}  // namespace
}  // namespace tenwide::test
