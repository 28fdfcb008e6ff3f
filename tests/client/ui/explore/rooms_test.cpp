// A room between its matches, and the wait for a quick match, with the real hall on a simulated clock.
#include <gmock/gmock.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "client/ui/screens/link.hpp"
#include "common/wire/room_rules.hpp"
#include "tests/client/ui/explore/user.hpp"

namespace tenwide::explore {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Ada is at the window, and Bo on a bare session.
class Evening : public testing::Test {
 protected:
  Evening() {
    settle();
    press({"first_run.continue"});
  }

  /// Long enough for a request, its answer, and whatever that sets off.
  void settle() {
    for (int round = 0; round < 3; ++round) user.wait(140);
  }

  void press(std::initializer_list<const char*> ids) {
    for (const char* id : ids) {
      ASSERT_TRUE(user.operate(id)) << id << " in " << shown();
      settle();
    }
  }

  void slide(const char* id, int value) {
    ASSERT_TRUE(user.operate(id, {.kind = ui::Operation::Kind::SetValue, .value = value})) << id;
    settle();
  }

  /// Each element's id and label.
  std::string shown() const {
    std::string all;
    for (const ui::Element& element : user.app().elements())
      all += element.id + (element.enabled ? " " : " (disabled) ") + element.label + "\n";
    return all;
  }

  std::string where() const { return user.place().screen + "/" + user.place().phase; }
  const client::RoomView& room() const { return user.session()->model().room.value(); }

  void host_bo() {
    press({"title.rooms", "lobby.create", "create_room.create"});
    bo.session.join_room("Ada");
    settle();
  }

  void visit_bo(const pb::RoomRules& rules = {}, const std::string& link = "room=Bo&name=Ada") {
    bo.session.create_room("Bo", {"versus"}, 3, false, rules);
    settle();
    ui::LaunchOptions launch = ui::parse_link(link);
    launch.connect = User::online().connect;
    user.open(launch);
    settle();
    settle();
  }

  User user{1};
  test::FakeClient& bo = user.world.dedicated.add("Bo", {.delay = 0});
};

TEST_F(Evening, ANewRoomIsVersusByItsPresetAndListsItsMembersTeamByTeam) {
  press({"title.rooms", "lobby.create", "create_room.preset:2", "create_room.create"});
  EXPECT_EQ(room().state.mode_id().key(), "versus");
  bo.session.join_room("Ada");
  settle();
  press({"room.add_bot", "room.dialog.add"});
  EXPECT_THAT(shown(),
              AllOf(HasSubstr("Two teams, first to three."), HasSubstr("room.member:1 Expert, Blue team")));

  press({"room.member:2"});
  slide("room.dialog.team", 0);
  press({"room.dialog.cancel"});
  EXPECT_EQ(bo.model().room->own()->team(), 1U);
  EXPECT_THAT(shown(), HasSubstr("Everyone is in the same team."));
}

TEST_F(Evening, NoMatchStartsBehindTheRulesAndEveryDetailReachesTheRoom) {
  host_bo();
  press({"room.ready", "room.rules", "rules.details"});
  bo.session.set_ready(true);
  user.wait(40 * kSecond);
  ASSERT_EQ(where(), "rules/details");
  for (const auto& [id, value] :
       std::initializer_list<std::pair<const char*, int>>{{"rules.capacity", 5},
                                                          {"rules.first_to", 4},
                                                          {"rules.teams", 3},
                                                          {"rules.starting_level", 7},
                                                          {"rules.pace", 0},
                                                          {"rules.previews", 2},
                                                          {"rules.garbage", 150},
                                                          {"rules.hole", 0},
                                                          {"rules.targeting", 3}}) {
    slide(id, value);
  }
  press({"rules.winner_stays", "rules.hold", "rules.flip", "rules.apply"});

  pb::RoomRules wanted;
  wanted.set_first_to(4);
  wanted.set_winner_stays(true);
  wanted.set_starting_level(7);
  wanted.set_seconds_per_level(0);
  wanted.set_previews(2);
  wanted.set_no_hold(true);
  wanted.set_no_flip(true);
  wanted.set_garbage_percent(150);
  wanted.set_hole_moves(pb::HOLE_NEVER);
  wanted.set_targeting(pb::TARGETING_CHOSEN);
  EXPECT_EQ(room().state.rules().SerializeAsString(), wanted.SerializeAsString());
  EXPECT_EQ(room().state.capacity(), 5U);
  EXPECT_EQ(where(), "room/countdown");
}

TEST_F(Evening, ClassicOffersNoHoldFlipOrPreviews) {
  host_bo();
  press({"room.rules", "rules.details"});
  slide("rules.mode", 0);
  EXPECT_THAT(shown(), AllOf(HasSubstr("rules.garbage"), Not(HasSubstr("rules.hold")),
                             Not(HasSubstr("rules.flip")), Not(HasSubstr("rules.previews"))));
  press({"rules.apply"});
  EXPECT_EQ(room().state.mode_id().key(), "classic");
}

TEST_F(Evening, RulesThatAreRefusedStayToBeCorrected) {
  host_bo();
  press({"room.rules", "rules.preset:1", "rules.details"});
  slide("rules.capacity", 2);
  user.world.dedicated.add("Cy", {.delay = 0}).session.join_room("Ada");
  settle();
  press({"rules.apply"});
  ASSERT_EQ(where(), "rules/details");
  slide("rules.capacity", 3);
  press({"rules.apply"});
  EXPECT_EQ(room().state.rules().first_to(), 3U);
}

TEST_F(Evening, AnEditorLetsGoOfOnlyItsOwnHold) {
  host_bo();
  press({"room.rules"});
  // Opened again before the server has heard that it closed.
  user.operate("rules.cancel");
  press({"room.rules", "rules.cancel"});
  EXPECT_FALSE(room().state.start_held());
  press({"room.options", "room.dialog.hold_start", "room.dialog.cancel", "room.rules", "rules.cancel"});
  EXPECT_TRUE(room().state.start_held());
}

TEST_F(Evening, TheHostGivesAHandicapByStepOrByNumberAndHandsTheRoomOver) {
  host_bo();
  press({"room.member:1", "room.dialog.handicap", "handicap.step", "handicap.apply"});
  EXPECT_THAT(shown(), HasSubstr("Bo, Much easier"));
  press({"room.member:1", "room.dialog.handicap", "handicap.step:2", "handicap.details"});
  slide("handicap.sends", 120);
  slide("handicap.takes", 80);
  slide("handicap.levels", -2);
  slide("handicap.rows", 4);
  press({"handicap.apply"});
  EXPECT_EQ(wire::from_wire(bo.model().room->own()->handicap()), (rules::Handicap{120, 80, -2, 4}));

  press({"room.member:1", "room.dialog.hand_over"});
  EXPECT_TRUE(bo.model().room->hosting());
  press({"room.member:1"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("Sends 120%"), Not(HasSubstr("room.dialog.handicap"))));
}

TEST_F(Evening, AHandicapsScreenClosesWhenItsPlayerLeaves) {
  host_bo();
  press({"room.member:1", "room.dialog.handicap"});
  bo.session.leave();
  settle();
  EXPECT_EQ(where(), "room/page");
  EXPECT_FALSE(room().state.start_held());
}

TEST_F(Evening, APlayerInSettingsSitsOutAndIsReadyAgainAfterwards) {
  visit_bo();
  press({"room.options", "room.dialog.settings"});
  bo.session.set_ready(true);
  user.wait(40 * kSecond);
  EXPECT_EQ(user.place().screen, "settings");
  EXPECT_FALSE(bo.model().table);
  press({"settings.back"});
  EXPECT_EQ(where(), "room/countdown");
}

TEST_F(Evening, SettingsStayShutIfTheMatchBeganBeforeTheServerHeard) {
  visit_bo();
  press({"room.options"});
  user.world.silence_link(3500);
  bo.session.set_ready(true);
  press({"room.dialog.settings"});
  user.wait(5 * kSecond);
  EXPECT_EQ(where(), "room/match");
}

TEST_F(Evening, AGuestSeesTheRulesTheQueueAndWhoSitsOut) {
  pb::RoomRules rules;
  rules.set_winner_stays(true);
  rules.set_hole_moves(pb::HOLE_EVERY_ROW);
  visit_bo(rules);
  bo.session.hold_start(true);
  bo.session.add_bot(pb::BOT_NOVICE, 30);
  bo.session.set_ready(true);
  settle();
  EXPECT_THAT(shown(), AllOf(HasSubstr("Queue: 1"), HasSubstr("The host starts the match.")));
  press({"room.rules"});
  EXPECT_THAT(shown(), HasSubstr("Every row"));
  press({"room.dialog.cancel", "room.options", "room.dialog.sit_out", "room.dialog.cancel"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("Sitting out"), Not(HasSubstr("Queue: 1"))));
}

TEST_F(Evening, AHostWhoSitsOutEndsAMatchAfterAQuestion) {
  host_bo();
  press({"room.add_bot", "room.dialog.add", "room.options", "room.dialog.sit_out", "room.dialog.cancel"});
  bo.session.set_ready(true);
  user.wait(4 * kSecond);
  user.tap(Key::Escape);
  settle();
  press({"room.rules"});
  EXPECT_THAT(shown(), HasSubstr("rules.apply (disabled)"));
  press({"rules.cancel", "room.options", "room.dialog.end_match", "room.dialog.answer"});
  EXPECT_FALSE(bo.model().table->result);
  press({"room.options", "room.dialog.end_match", "room.dialog.answer:1"});
  EXPECT_TRUE(bo.model().table->result.value().stopped());
}

TEST_F(Evening, AVisitorWhoWatchesIsAskedForANameAndJoins) {
  visit_bo({}, "room=Bo&watch=");
  press({"watch.join", "ask_name.back"});
  ASSERT_EQ(where(), "watch/room");
  press({"watch.join"});
  user.type("Cy");
  press({"ask_name.go"});
  if (user.place().screen == "first_run") press({"first_run.continue"});
  EXPECT_EQ(room().own()->name(), "Cy");
  press({"room.leave"});
  EXPECT_TRUE(user.place().is_title());
}

TEST_F(Evening, TheLobbyFollowsARoomWhoseRulesChange) {
  bo.session.create_room("Bo", {"versus"}, 3, false);
  press({"title.rooms"});
  pb::RoomRules rules;
  rules.set_starting_level(9);
  bo.session.set_rules(rules, {"classic"}, 17);
  user.wait(6 * kSecond);
  EXPECT_THAT(shown(), HasSubstr("Bo, Classic  ·  Waiting, 1 / 17"));
}

TEST_F(Evening, AServerOfReleaseOneIsOfferedNothingNew) {
  user.world.release = test::ServerRelease::V10;
  user.open(User::online());
  settle();
  press({"title.rooms", "lobby.quick"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("room.warm_up"), Not(HasSubstr("room.bot_instead"))));
  press({"room.back", "lobby.create"});
  EXPECT_THAT(shown(), AllOf(HasSubstr("create_room.capacity"), Not(HasSubstr("create_room.preset"))));
  press({"create_room.create", "room.ready", "room.rules", "room.dialog.cancel", "room.options"});
  EXPECT_THAT(shown(),
              AllOf(Not(HasSubstr("room.dialog.sit_out")), Not(HasSubstr("room.dialog.hold_start"))));
  press({"room.dialog.settings"});
  EXPECT_FALSE(room().own()->ready());
  press({"settings.back"});
  EXPECT_TRUE(room().own()->ready());
}

TEST_F(Evening, AWarmUpGivesWayToARatedSetThatCannotBeSatOut) {
  press({"title.rooms", "lobby.quick"});
  user.wait(12 * kSecond);
  EXPECT_THAT(shown(), HasSubstr("0:12"));
  press({"room.warm_up"});
  user.tap(client::Command::Drop);
  settle();
  EXPECT_EQ(user.platform.sounds.back(), static_cast<int>(ui::Cue::Lock));
  user.send({.kind = ui::InputEvent::Kind::KeyDown, .key = Key::Left});
  user.platform.sounds.clear();
  bo.session.quick_match();
  settle();
  EXPECT_EQ(where(), "room/countdown");
  EXPECT_THAT(user.platform.sounds, testing::Contains(static_cast<int>(ui::Cue::Start)));
  user.wait(3 * kSecond);
  EXPECT_EQ(user.session()->own_board()->falling, bo.board().falling);

  user.wait(20 * kSecond);
  bo.session.resign();
  user.wait(3 * kSecond);
  user.tap(Key::Escape);
  settle();
  ASSERT_EQ(where(), "room/page");
  EXPECT_THAT(shown(),
              AllOf(HasSubstr("Ada 1 – 0 Bo"), Not(HasSubstr("room.ready")), Not(HasSubstr("room.options"))));
  press({"room.leave"});
  EXPECT_THAT(shown(), HasSubstr("Leaving a rated set loses it."));
  press({"room.dialog.answer:1"});
  EXPECT_TRUE(bo.model().room->state.set().forfeited());
}

TEST_F(Evening, AFingerPlaysTheWarmUpAndABotCanBeTakenInstead) {
  user.platform.touch = true;
  user.resize({390, 844});
  user.app().context().settings().touch.scheme = client::TouchScheme::Buttons;
  press({"title.rooms", "lobby.quick", "room.warm_up"});
  const auto& elements = user.app().elements();
  const auto drop = std::ranges::find(elements, "Drop", &ui::Element::label);
  ASSERT_NE(drop, elements.end()) << shown();
  const ui::Vec at = drop->bounds.centre() * (1 / user.app().gui().canvas.scale());
  user.drag(at, at);
  settle();
  EXPECT_THAT(user.platform.sounds, testing::Contains(static_cast<int>(ui::Cue::Lock)));
  press({"room.menu", "room.bot_instead"});
  EXPECT_EQ(where(), "room/countdown");
  EXPECT_FALSE(room().state.rated());
  EXPECT_TRUE(room().state.members(1).bot());
}

}  // namespace
}  // namespace tenwide::explore
