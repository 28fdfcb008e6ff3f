// Someone who arrives by a link, with a browser's services and a real server.

#include <gmock/gmock.h>

#include <filesystem>

#include "client/native/identities.hpp"
#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/link.hpp"
#include "common/wire/refusal.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Visitor : public testing::Test {
 protected:
  void visit(Player& player, const std::string& fragment) {
    LaunchOptions launch = parse_link(fragment);
    launch.connect = wire::parse_address(server.address());
    player.open(launch);
  }

  /// As a reload does, once the server has seen the old page go.
  void revisit(Player& player, const std::string& fragment) {
    const std::string name = player.model().welcome->name();
    ASSERT_TRUE(test::eventually([&] {
      player.open(Player::on(server.address(), name));
      return player.until([&] { return player.model().welcome.has_value(); }) &&
             !player.model().welcome->resumable().connected();
    }));
    visit(player, fragment);
  }

  static void give_name(Player& player, std::u32string_view name) {
    ASSERT_TRUE(player.reaches("ask_name"));
    player.text();
    for (std::size_t left = text::kMaxNameLength; left > 0; --left) player.tap(Key::Backspace);
    player.type(name);
    player.tap(Key::Enter);
  }

  /// In a window, which then waits in the room.
  void open_room(Player& host, const std::string& room) {
    LaunchOptions launch = Player::on(server.address(), "Host");
    launch.room = room;
    host.open(launch);
    ASSERT_TRUE(host.until([&] { return host.model().room.has_value(); }));
    host.session().set_ready(false);
    ASSERT_TRUE(host.until([&] { return !host.model().room->state.members(0).ready(); }));
  }

  static bool in_room(Player& player, const std::string& room) {
    return player.until([&] {
      return player.screen() == "room" && player.model().room && player.model().room->state.name() == room;
    });
  }

  test::TempFolder data;
  test::ServerProcess server{data.path()};
  Player ada;
  Player other;
};

TEST_F(Visitor, TypesANameSeesTheLessonAndPlaysAndNextTimeIsKnown) {
  visit(ada, "");
  ASSERT_TRUE(ada.sees("Choose a name to play."));
  give_name(ada, U"Ada");
  ASSERT_TRUE(ada.reaches("first_run"));
  ada.click("continue");
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.app().link(), "mode=classic");
  ASSERT_TRUE(ada.escapes());
  ASSERT_TRUE(ada.until([&] { return ada.model().activity == client::Activity::Idle; }));

  revisit(ada, "");
  ASSERT_TRUE(ada.reaches("title"));
  EXPECT_THAT(ada.text(), AllOf(HasSubstr("Ada"), Not(HasSubstr("Connect ")), Not(HasSubstr("Quit"))));
  EXPECT_EQ(ada.app().link(), "");
  EXPECT_EQ(DrawContext(ada.app().context()).share_link({.room = "Den"}),
            "https://example.org/games/play#room=Den");
  ada.click("home");
  EXPECT_TRUE(ada.web_page.went_home);
}

TEST_F(Visitor, WhoGoesBackFromTheLessonStartsNoGame) {
  visit(ada, "");
  give_name(ada, U"Ada");
  ASSERT_TRUE(ada.sees("Welcome to Tenwide"));
  ada.tap(Key::Escape);
  EXPECT_TRUE(ada.reaches("title"));
  EXPECT_EQ(ada.model().activity, client::Activity::Idle);
}

TEST_F(Visitor, WhoLeftAtTheResultIsOfferedARecoveryCodeOnTheNextVisit) {
  visit(ada, "name=Ada&mode=sprint");
  ASSERT_TRUE(ada.plays());
  ada.top_out();
  ASSERT_TRUE(ada.sees("Saved"));
  visit(ada, "");
  EXPECT_TRUE(ada.reaches("recovery"));
}

TEST_F(Visitor, OnATouchScreenLeavesAFinishedGameInOneStep) {
  ada.platform.touch = true;
  visit(ada, "name=Ada&mode=classic");
  ada.click("continue");
  ASSERT_TRUE(ada.plays());
  ada.top_out();
  ASSERT_TRUE(ada.sees("Saved"));
  ada.click("back");
  ada.text();
  EXPECT_NE(ada.screen(), "solo");
}

TEST_F(Visitor, JoinsAPrivateRoomByTheLinkThatItsHostCopied) {
  other.open(Player::on(server.address(), "Host"));
  for (const std::string_view key : {"continue", "rooms", "create", "by_code", "create", "invite"})
    other.click(key);
  const std::string link = other.platform.copied;
  ASSERT_THAT(link, testing::EndsWith("/play#room=" + other.model().room->state.code()));
  visit(ada, link.substr(link.find('#')));
  give_name(ada, U"Ada");
  ada.click("continue");
  EXPECT_TRUE(in_room(ada, other.model().room->state.name()));
}

TEST_F(Visitor, KeepsTheLinkWhileTheServerHasNotAnsweredIt) {
  open_room(other, "den");
  for (const auto& [player, fragment] : {std::pair("Ada", "mode=sprint"), std::pair("Bob", "room=den")}) {
    visit(ada, std::string("name=") + player + "&" + fragment);
    ASSERT_TRUE(ada.until([&] {
      EXPECT_THAT(ada.app().link(), HasSubstr(fragment));
      return ada.model().table || ada.model().room;
    }));
  }
}

TEST_F(Visitor, LooksAroundAndWatchesWithoutClaimingAName) {
  visit(ada, "name=Ada&watch=Bob");
  ASSERT_TRUE(ada.until([&] { return ada.model().waiting; }));
  EXPECT_EQ(ada.model().welcome->name(), "");
  EXPECT_THAT(ada.app().link(), HasSubstr("name=Ada"));

  visit(ada, "watch=");
  EXPECT_EQ(ada.screen(), "watch_list");
  EXPECT_EQ(ada.app().link(), "watch=");

  visit(ada, "");
  ada.click("back");
  ada.click("leaderboard");
  ASSERT_TRUE(ada.sees("Nothing here yet"));
  EXPECT_EQ(ada.model().welcome->name(), "");
  EXPECT_EQ(ada.settings().name, "");

  visit(other, "name=Ada&mode=sprint");
  EXPECT_TRUE(other.plays());
}

TEST_F(Visitor, KeepsTheFirstNameThatALinkGivesAndALaterOneOnlyInTheLink) {
  visit(ada, "name=Ada&mode=marathon");
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.app().link(), "mode=marathon");
  visit(ada, "name=Bob&mode=sprint&lang=zh-Hant");
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.app().link(), "name=Bob&mode=sprint&lang=zh-Hant");
  visit(ada, "");
  EXPECT_EQ(ada.app().context().server.name()->shown, "Ada");
}

TEST_F(Visitor, OnATouchScreenIsTaughtEvenIfTheLinkGivesTheName) {
  ada.platform.touch = true;
  visit(ada, "name=Ada&mode=sprint");
  ASSERT_TRUE(ada.reaches("first_run"));
  EXPECT_EQ(ada.app().link(), "mode=sprint");
}

TEST_F(Visitor, IsAskedAgainForANameThatIsTakenOrBadAndStillReachesTheRoom) {
  open_room(other, "Den");
  visit(ada, "name=host&room=den");
  ASSERT_TRUE(ada.sees("Someone else has"));
  EXPECT_EQ(ada.screen(), "ask_name");
  EXPECT_EQ(ada.app().link(), "room=den");
  give_name(ada, U" ");
  EXPECT_THAT(ada.text(), HasSubstr("A name is 1 to 20"));
  give_name(ada, U"HOST");
  ASSERT_TRUE(ada.sees("Someone else has"));
  EXPECT_EQ(ada.settings().name, "");
  give_name(ada, U"Ada");
  ASSERT_TRUE(in_room(ada, "Den"));
  EXPECT_EQ(ada.app().link(), "room=Den");
}

TEST_F(Visitor, KeepsTheOldNameIfTheNewOneIsRefused) {
  open_room(other, "Den");
  visit(ada, "name=Ada");
  ada.click("name");
  give_name(ada, U"Host");
  ASSERT_TRUE(ada.sees("Someone else has"));
  ada.click("back");
  EXPECT_EQ(ada.app().context().server.name()->shown, "Ada");
  EXPECT_EQ(ada.settings().name, "Ada");
  ada.click("name");
  give_name(ada, U"Bob");
  ASSERT_TRUE(ada.reaches("title"));
  EXPECT_EQ(ada.settings().name, "Bob");
}

TEST_F(Visitor, CreatesNoRoomByALink) {
  visit(ada, "name=Ada&room=Den&mode=versus");
  EXPECT_TRUE(ada.sees("There is no room"));
  EXPECT_TRUE(ada.reaches("title"));
}

TEST_F(Visitor, FindsASoloGamePausedAfterAReloadAndIsAskedAboutItByAnotherLink) {
  visit(ada, "name=Ada&mode=marathon");
  ada.place_well();
  const std::string game = ada.model().table->game_id;
  revisit(ada, ada.app().link());
  ASSERT_TRUE(ada.sees("Paused"));
  ASSERT_TRUE(ada.until([&] { return ada.session().own_board() != nullptr; }));
  EXPECT_EQ(ada.model().table->game_id, game);
  EXPECT_EQ(ada.board().locks, 1);

  ada.app().follow(parse_link("mode=sprint"), ada.app().context().now);
  ASSERT_TRUE(ada.sees("You left a game"));
  EXPECT_EQ(ada.model().welcome->resumable().game_id(), game);
  ada.click("answer", 1);
  ASSERT_TRUE(ada.plays());
  EXPECT_EQ(ada.app().link(), "mode=sprint");
}

TEST_F(Visitor, IsBackInAPrivateRoomAfterAReloadAndIsAskedBeforeLeavingItForAnother) {
  open_room(other, "Den");
  visit(ada, "name=Ada");
  ASSERT_TRUE(ada.reaches("title"));
  ada.settings().controls_shown = true;
  ada.app().context().save_settings();
  ada.click("rooms");
  ada.click("create");
  ada.click("by_code");
  ada.click("create");
  ASSERT_TRUE(in_room(ada, "Ada"));
  const std::string link = "room=" + ada.model().room->state.code();
  EXPECT_EQ(ada.app().link(), link);
  revisit(ada, link);
  ASSERT_TRUE(in_room(ada, "Ada"));
  EXPECT_TRUE(ada.model().room->hosting());

  revisit(ada, "room=Den");
  ASSERT_TRUE(ada.sees("You are still in a room"));
  ada.click("answer", 1);
  EXPECT_TRUE(in_room(ada, "Den"));
}

TEST_F(Visitor, WhoWatchesARoomWithoutANameReadsItsChatButIsNotOfferedTheField) {
  open_room(other, "Den");
  visit(ada, "room=Den&watch=");
  ASSERT_TRUE(ada.sees("Join the room to write here."));
  other.session().say("Welcome");
  EXPECT_TRUE(ada.sees("Welcome"));
  ada.tap(Key::T);
  EXPECT_THAT(ada.text(), AllOf(Not(HasSubstr("Enter sends")), Not(HasSubstr("Write a message"))));
}

TEST_F(Visitor, IsToldWhatTheOperatorMustDoAndCanWatchTheRoomInstead) {
  open_room(other, "Den");
  visit(ada, "room=Den");
  give_name(ada, U"Ada");
  ada.session().receive(wire::fatal_refusal(pb::Refusal::TLS_REQUIRED, "no"));
  ASSERT_TRUE(ada.sees("unencrypted_browsers"));
  ada.click("answer", 0);
  ASSERT_TRUE(ada.until([&] { return ada.model().room.has_value(); }));
  EXPECT_EQ(ada.model().welcome->name(), "");
  EXPECT_EQ(ada.app().link(), "room=Den&watch=");
}

TEST_F(Visitor, IsToldOfABadLinkAndOfAServerThatIsDownWithoutPortsOrOfflinePlay) {
  visit(ada, "mode=a/b");
  EXPECT_THAT(ada.text(), HasSubstr("mode=a/b"));
  ada.click("back");
  server.stop();
  ada.click("leaderboard");
  ASSERT_TRUE(ada.sees("cannot be reached"));
  EXPECT_THAT(ada.text(), AllOf(Not(HasSubstr("port")), Not(HasSubstr("offline"))));
  EXPECT_TRUE(ada.escapes());
}

TEST_F(Visitor, OpensAReplayWithThePickerWhichMayBeCancelled) {
  visit(ada, "");
  ada.click("back");
  ada.click("replays");
  ada.click("pick");
  ada.web_page.picked = NoFilePicked{};
  ada.click("pick");
  ada.web_page.picked = std::string("not a replay");
  ada.click("pick");
  ASSERT_TRUE(ada.sees("not a Tenwide replay"));
  ada.click("answer");
  ada.web_page.picked = test::contents_of(test::data_file("golden/sprint.twreplay"));
  ada.click("pick");
  EXPECT_TRUE(ada.reaches("replay"));
  EXPECT_EQ(ada.model().welcome->name(), "");
}

TEST_F(Visitor, DownloadsAReplayFromTheLeaderboard) {
  visit(other, "name=Bob&mode=classic");
  while (other.plays() && other.board().lines == 0) other.place_well();
  const std::string game = other.model().table->game_id;
  other.session().resign();
  ASSERT_TRUE(other.sees("Saved"));

  visit(ada, "");
  ada.click("back");
  ada.click("leaderboard");
  ada.click("entry");
  ada.click("save");
  EXPECT_EQ(ada.app().link(), "game=" + game);
  EXPECT_EQ(load_replay(ada.web_page.downloads.at(game + ".twreplay")).index(), 0U);
}

/// Two tabs of one browser have the same secrets.
class VisitorWithTwoTabs : public Visitor {
 protected:
  void SetUp() override {
    visit(ada, "name=Ada");
    ASSERT_TRUE(ada.reaches("title"));
    std::filesystem::copy(ada.home.path(), other.home.path(), std::filesystem::copy_options::recursive);
    ada.companions = {&other};
    other.companions = {&ada};
    visit(other, "name=Ada&mode=marathon");
    other.place_well();
    game = other.model().table->game_id;
  }

  /// In the tab that has been idle on the title screen all along.
  void take_the_game_over() {
    ada.settings().controls_shown = true;
    ada.click("play");
    ASSERT_TRUE(ada.sees("open in another window"));
    ada.click("answer", 0);
    ASSERT_TRUE(other.sees("Playing elsewhere"));
  }

  static bool holds(Player& tab, const std::string& game_id) {
    return tab.until([&] {
      return tab.model().link.state == client::LinkState::Online && tab.session().own_board() != nullptr &&
             tab.model().table->game_id == game_id;
    });
  }

  std::string game;
};

TEST_F(VisitorWithTwoTabs, EachCanTakeTheGameAndTheOtherThenWaits) {
  take_the_game_over();
  ASSERT_TRUE(holds(ada, game));
  other.click("answer", 0);
  ASSERT_TRUE(ada.sees("Playing elsewhere"));
  ASSERT_TRUE(holds(other, game));
  other.click("resume");
  other.place_well();
  EXPECT_EQ(other.board().locks, 2);
  EXPECT_EQ(ada.model().link.state, client::LinkState::Failed);
}

TEST_F(VisitorWithTwoTabs, LeavingTheOneThatLostTheGameDoesNotEndIt) {
  take_the_game_over();
  other.click("answer", 1);
  other.click("leaderboard");
  ASSERT_TRUE(other.sees("Nothing here yet"));
  ada.click("resume");
  ada.place_well();
  EXPECT_EQ(ada.model().table->game_id, game);
  EXPECT_EQ(ada.board().locks, 2);
}

}  // namespace
}  // namespace tenwide::ui
