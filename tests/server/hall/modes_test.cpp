// Modes as the server lists, ranks and keeps them, and what clients of release 1.0 see of them.
#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

#include "common/replay/playback.hpp"
#include "common/wire/ruleset.hpp"
#include "tests/server/hall/client.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::test {
namespace {

using testing::ElementsAre;

/// HallClient presses all of a piece's keys at once, so its finished games are ranked among the bots.
constexpr pb::View kView = pb::VIEW_BOTS;

std::vector<std::string> names_in(const auto& list) {
  std::vector<std::string> names;
  for (const auto& entry : list.entries()) names.push_back(entry.name());
  return names;
}

/// This build's modes, a second revision of sprint that is two lines long, and another mode for rooms.
modes::Catalogue later_modes() {
  std::vector<rules::SharedRuleset> all = modes::built_in().all();
  rules::Ruleset shorter = *mode("sprint");
  ++shorter.id.revision;
  shorter.goal.lines = 2;
  rules::Ruleset brawl = *mode("versus");
  brawl.id.key = "brawl";
  all.emplace_back(shorter);
  all.emplace_back(brawl);
  return modes::Catalogue(all);
}

class Modes : public testing::Test {
 protected:
  modes::Catalogue catalogue_ = later_modes();
  HallRig rig_{{}, 1, catalogue_};
  HallClient ann_{rig_, current_hello_from("Ann")};
  HallClient old_{rig_, "Old"};
};

TEST_F(Modes, TheWelcomeListsThemAllButNotForRelease1) {
  std::vector<rules::SharedRuleset> listed;
  for (const pb::Ruleset& ruleset : ann_.last(Kind::kWelcome).welcome().modes()) {
    listed.push_back(wire::from_wire(ruleset).value());
  }
  EXPECT_TRUE(listed == catalogue_.all());
  EXPECT_EQ(old_.last(Kind::kWelcome).welcome().modes_size(), 0);
}

TEST_F(Modes, UltraEndsAtTwoMinutesAndRanksByScore) {
  ann_.play({"ultra"});
  ann_.pause(true);
  EXPECT_EQ(ann_.refusal(), pb::Refusal::CANNOT_PAUSE);
  ann_.clear_lines(1000);
  EXPECT_EQ(ann_.result().standings(0).ending(), pb::ENDING_GOAL);
  EXPECT_EQ(ann_.result().standings(0).time_ms(), 120'000U);
  EXPECT_EQ(ann_.top({"ultra"}, kView).entries().at(0).score(), ann_.board().score);
  EXPECT_EQ(replay::verify(ann_.replay(ann_.result().game_id())).value().at(0).board().score,
            ann_.board().score);
}

TEST_F(Modes, DigRanksOnlyFinishedGamesByTimeAndSurvivesARestart) {
  ann_.play({"dig"});
  ann_.clear_lines(1);
  ann_.resign();
  EXPECT_EQ(ann_.saving().rank(), 0U);

  ann_.play({"dig"});
  ann_.clear_lines(3);
  const rules::Board before = ann_.board();
  rig_.restart(true);
  HallClient again(rig_, current_hello_from("Ann"));
  again.resume();
  EXPECT_EQ(again.board().starting_rows, before.starting_rows);
  again.clear_lines(1000);
  EXPECT_EQ(again.board().ending, rules::Ending::Goal);
  EXPECT_EQ(again.board().starting_rows, 0U);
  const pb::Top top = again.top({"dig"}, kView);
  ASSERT_EQ(top.entries_size(), 1);
  EXPECT_EQ(top.entries(0).time_ms(), again.board().time);
}

TEST_F(Modes, AnOldRevisionKeepsItsRulesItsLeaderboardAndItsReplays) {
  old_.play(pb::MODE_SPRINT);
  old_.clear_lines(1000);
  ann_.play({"sprint"});
  ann_.clear_lines(1000);
  EXPECT_GE(old_.board().lines, 40);
  EXPECT_LT(ann_.board().lines, 10);
  EXPECT_THAT(names_in(ann_.top({"sprint"}, kView)), ElementsAre("Ann"));
  EXPECT_THAT(names_in(ann_.top({"sprint", 1}, kView)), ElementsAre("Old"));
  EXPECT_THAT(names_in(old_.top(pb::MODE_SPRINT, kView)), ElementsAre("Old"));
  // This build's own catalogue lacks the revision, so the replay is played by the rules that it carries.
  EXPECT_EQ(replay::verify(ann_.replay(ann_.result().game_id())).value().at(0).board().ending,
            rules::Ending::Goal);

  ann_.play({"sprint", 1});
  EXPECT_EQ(ann_.board().ruleset->goal.lines, 40);
}

TEST_F(Modes, AnUnknownOneIsRefusedWithTheListAndChangesNothing) {
  ann_.play({"dig"});
  const std::string game_id = ann_.table().game_id();
  for (const rules::ModeId& id : {rules::ModeId{"zen"}, {"dig", 9}, {"\xff"}, {""}}) {
    ann_.inbox().messages.clear();
    ann_.play(id);
    EXPECT_EQ(ann_.refusal(), pb::Refusal::UNKNOWN_MODE);
    EXPECT_THAT(ann_.last(Kind::kRefusal).refusal().text(),
                testing::HasSubstr(id.key == "dig" ? "its newest is 1" : "ultra, dig"));
  }
  EXPECT_EQ(ann_.games().entries().at(0).game_id(), game_id);
}

TEST_F(Modes, Release1IsListedOnlyWhatItCanShow) {
  ann_.play({"ultra"});
  HallClient bo(rig_, current_hello_from("Bo"));
  bo.play({"sprint", 1});
  HallClient cy(rig_, current_hello_from("Cy"));
  cy.send([](pb::ClientMessage& m) {
    m.mutable_join_room()->set_name("Pit");
    m.mutable_join_room()->mutable_create_id()->set_key("brawl");
  });
  EXPECT_THAT(names_in(ann_.games()), ElementsAre("Ann", "Bo"));
  EXPECT_THAT(names_in(ann_.rooms()), ElementsAre("Pit"));
  EXPECT_THAT(names_in(old_.games()), ElementsAre("Bo"));
  EXPECT_EQ(old_.games().total(), 1U);
  EXPECT_EQ(old_.rooms().total(), 0U);
  old_.join_room("Pit");
  EXPECT_EQ(old_.refusal(), pb::Refusal::CLIENT_TOO_OLD);
}

TEST_F(Modes, Release1FollowsAPlayerPastGamesThatItCannotShow) {
  ann_.play({"dig"});
  old_.watch("Ann");
  EXPECT_EQ(old_.refusal(), pb::Refusal::CLIENT_TOO_OLD);
  old_.watch_game(ann_.table().game_id());
  old_.watch("Ann", true);
  EXPECT_EQ(old_.inbox().count(Kind::kRefusal), 2U);
  EXPECT_EQ(old_.inbox().count(Kind::kWaiting), 1U);
  ann_.play({"ultra"});
  EXPECT_EQ(old_.inbox().count(Kind::kTable), 0U);
  ann_.play({"marathon"});
  ann_.act(pb::ACTION_FLIP);
  rig_.wait(500);
  EXPECT_EQ(old_.table().mode(), pb::MODE_MARATHON);
  EXPECT_EQ(old_.board().falling, ann_.board().falling);
}

TEST_F(Modes, Release1IsNotOfferedAGameThatItCannotShow) {
  ann_.play({"ultra"});
  HallClient old_ann(rig_, "Ann");
  EXPECT_FALSE(old_ann.last(Kind::kWelcome).welcome().has_resumable());
  old_ann.resume();
  EXPECT_EQ(old_ann.refusal(), pb::Refusal::CLIENT_TOO_OLD);
  EXPECT_FALSE(ann_.inbox().closed);

  ann_.disconnect();
  old_ann.play();
  old_ann.quick_match();
  EXPECT_EQ(old_ann.inbox().count(Kind::kRefusal), 3U) << "nor can it end the game unawares";
  EXPECT_EQ(old_ann.refusal(), pb::Refusal::CLIENT_TOO_OLD);
  rig_.wait(2 * kMinute + kSecond);
  old_ann.play();
  EXPECT_EQ(old_ann.inbox().count(Kind::kTable), 1U);
}

}  // namespace
}  // namespace tenwide::test
