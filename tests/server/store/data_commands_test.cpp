#include <nlohmann/json.hpp>

#include "server/store/personal_data.hpp"
#include "tests/server/store/real_server.hpp"

/// The commands for seasons and for people's data, through the real programs.
namespace tenwide::store {
namespace {

using testing::HasSubstr;

class DataCommands : public RealServer {
 protected:
  void finish_a_game(const char* name) {
    test::RawClient client = player(name);
    client.play();
    client.top_out();
  }

  test::Finished top_of(const std::string& season) {
    return test::run(
        {test::program("tenwide-cli"), "top", "--connect", server->address(), "--season", season, "--json"},
        "", test::home_in(home.path()));
  }

  bool folder_holds(const std::string& bytes) {
    return test::run({"grep", "-rqaiF", bytes, data.path()}).status == 0;
  }

  test::TempFolder home;
};

TEST_F(DataCommands, ASeasonStartsOnARunningServerAndIsReadFromATerminal) {
  EXPECT_THAT(top_of("current").errors, HasSubstr("no seasons yet"));
  EXPECT_EQ(command("season", "Spring").output, "started the season Spring\n");
  finish_a_game("Early");
  EXPECT_EQ(command("season", "Summer").output, "ended the season Spring, and started the season Summer\n");
  finish_a_game("Late");
  EXPECT_EQ(nlohmann::json::parse(top_of("spring").output).at(0)["name"], "Early");
  restart();
  EXPECT_EQ(nlohmann::json::parse(top_of("current").output).at(0)["name"], "Late");
  EXPECT_EQ(nlohmann::json::parse(top_of("all").output).size(), 2U);
  EXPECT_EQ(top_of("Winter").status, 1);

  EXPECT_EQ(command("season", "spring").status, 1);
  for (const char* wrong : {"Current", "ALL", "a name of over twenty characters"})
    EXPECT_EQ(command("season", wrong).status, 2);
  const auto seasons = nlohmann::json::parse(command("seasons", "--json").output);
  EXPECT_TRUE(seasons.at(0)["ended_at"].is_null());
  EXPECT_EQ(seasons.at(1)["ended_at"], seasons.at(0)["started_at"]);
}

TEST_F(DataCommands, ErasingAPlayerInMidGameLeavesNoTraceInTheFolder) {
  finish_a_game("Zelda");
  test::RawClient zelda = player("Zelda");
  zelda.play();
  ASSERT_TRUE(test::eventually([&] { return sql("SELECT count(*) FROM journal") != "0"; }));
  EXPECT_THAT(
      test::run({test::program("tenwide-server"), "--data", data.path(), "export", "zelda", home / "z.json"})
          .output,
      HasSubstr("exported Zelda, with 1 game"));
  EXPECT_TRUE(folder_holds("zelda"));

  EXPECT_THAT(command("erase", "zelda").output, HasSubstr("erased Zelda: deleted 1 game"));
  EXPECT_EQ(zelda.await_close().code(), pb::Refusal::NAME_ERASED);
  finish_a_game("Bob");
  EXPECT_FALSE(folder_holds("zelda"));
  EXPECT_EQ(command("erase", "zelda").status, 1);
  EXPECT_TRUE(player("Zelda").ping());
}

TEST_F(DataCommands, AnEraseThatWasCutShortIsFinishedByTheNext) {
  finish_a_game("Zelda");
  erase_player(data.path(), named("Zelda"));
  EXPECT_TRUE(folder_holds("zelda"));
  EXPECT_THAT(command("erase", "zelda").output, HasSubstr("finished an earlier erase"));
  EXPECT_FALSE(folder_holds("zelda"));
}

}  // namespace
}  // namespace tenwide::store
