#include <gmock/gmock.h>

#include <algorithm>

#include "common/modes/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/wire/ruleset.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::ui {
namespace {

using testing::HasSubstr;
using testing::Not;

const LaunchOptions kClassic{.mode = rules::ModeId{"classic"}};

void clear_a_line(Player& player) {
  while (player.plays() && player.board().lines == 0) player.place_well();
}

TEST(Window, FirstRunShowsTheControlsOnceAndKeepsTheChosenLayout) {
  Player player(LaunchOptions{});
  EXPECT_EQ(player.screen(), "first_run");
  player.click("layout", 0, 0.75F);
  player.click("continue");
  player.open();
  EXPECT_EQ(player.screen(), "title");
  EXPECT_EQ(player.settings().bindings.layout(), client::Layout::Original);
  EXPECT_EQ(player.app().context().server.session(), nullptr);
}

TEST(Window, AMenuAtRestShowsNoNewFrames) {
  Player player(LaunchOptions{});
  player.text();
  player.text();
  const Millis start = player.app().context().now;
  for (Millis time = 0; time < 5000; time += 25) EXPECT_FALSE(player.app().step(start + time));
}

TEST(Window, AGamepadAloneReachesAGameAndItsMenu) {
  Player player(LaunchOptions{});
  for (const Key key : {Key::PadB, Key::PadDown, Key::StickLeft, Key::PadA}) player.tap(key);
  ASSERT_TRUE(player.sees("Marathon"));
  for (const Key key : {Key::StickRight, Key::PadA}) player.tap(key);
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().ruleset->id.key, "marathon");
  player.tap(Key::PadStart);
  player.tap(Key::PadUp);
  player.tap(Key::PadA);
  EXPECT_EQ(player.screen(), "modes");
}

TEST(Window, DigCountsItsRowsDownTakesTheFlipKeyAndEndsOnItsTime) {
  Player player(LaunchOptions{.mode = rules::ModeId{"dig"}});
  ASSERT_TRUE(player.plays());
  EXPECT_THAT(player.text(), testing::AllOf(HasSubstr("10 Rows left"), Not(HasSubstr("Score"))));
  if (player.board().falling->piece == rules::Piece::O) player.tap(Key::C);
  player.tap(Key::A);
  EXPECT_TRUE(player.until([&] { return player.board().falling->turns == 2; }));
  while (!player.board().over()) player.place_well();
  ASSERT_TRUE(player.sees("Saved"));
  EXPECT_THAT(player.text(),
              HasSubstr(player.board().ending == rules::Ending::Goal ? "Finished!" : "Game over"));
}

TEST(Window, EveryModeOfTheServerIsOfferedAndHasALeaderboard) {
  Player player(LaunchOptions{});
  player.click("continue");
  for (const char* const screen : {"modes", "leaderboard"}) {
    player.click(screen);
    ASSERT_TRUE(player.sees("Classic"));
    for (const rules::SharedRuleset& mode : modes::built_in().current()) {
      if (player.text().find(mode->title.english) == std::string::npos) player.tap(Key::PageDown);
      EXPECT_THAT(player.text(), HasSubstr(mode->title.english)) << screen;
    }
    player.click("back");
  }
}

TEST(Window, ARoomInASoloModeIsExplained) {
  Player player(LaunchOptions{.mode = rules::ModeId{"dig"}, .room = "Den"});
  EXPECT_TRUE(player.sees("Dig is played alone"));
  EXPECT_EQ(player.screen(), "title");
}

TEST(Window, AModeThatTheServerLacksIsExplained) {
  Player player(LaunchOptions{.mode = rules::ModeId{"zen"}});
  EXPECT_TRUE(player.sees("The server does not have that mode."));
  EXPECT_EQ(player.screen(), "title");
}

TEST(Window, GameOverGivesLinesRankAndSavingAndTheRowLeadsToItsReplay) {
  Player player(kClassic);
  // The first board that is drawn makes no sound, and a test can top out between two frames.
  ASSERT_TRUE(player.plays());
  player.text();
  player.top_out();
  ASSERT_TRUE(player.sees("Saved"));
  EXPECT_THAT(player.text(), testing::AllOf(HasSubstr("Lines cleared"), HasSubstr("Rank 1")));
  EXPECT_EQ(std::ranges::count(player.platform.sounds, static_cast<int>(Cue::GameOver)), 1);
  player.tap(Key::Space);
  EXPECT_THAT(player.text(), HasSubstr("Game over"));
  player.click("back");
  EXPECT_THAT(player.text(), Not(HasSubstr("Game over")));

  player.click("leaderboard");
  player.click("entry");
  ASSERT_TRUE(player.reaches("replay"));
  player.click("save");
  EXPECT_TRUE(player.sees("Saved as"));
  player.click("back");
  player.click("back");
  player.click("restart");
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().locks, 0);
}

TEST(Window, TheResultGivesWayToAGameThatTheServerTakesUpAgain) {
  Player player(kClassic);
  ASSERT_TRUE(player.plays());
  player.top_out();
  ASSERT_TRUE(player.sees("Saved"));
  pb::ServerMessage again;
  pb::Table& table = *again.mutable_table();
  table.set_game_id(player.model().table->game_id);
  *table.mutable_ruleset() = wire::to_wire(*player.model().table->ruleset);
  table.add_seats()->set_name("Ada");
  table.set_own_seat(0);
  player.session().receive(again);
  EXPECT_TRUE(player.sees("goes on from a little earlier"));
  EXPECT_THAT(player.text(), Not(HasSubstr("Game over")));
  player.click("restart");
  ASSERT_TRUE(player.plays());
  EXPECT_THAT(player.text(), Not(HasSubstr("a little earlier")));
}

TEST(Window, AboutLeaderboardAndLosingFocusEachPause) {
  Player player(kClassic);
  for (const std::string_view page : {"about", "leaderboard"}) {
    ASSERT_TRUE(player.plays());
    player.click(page);
    EXPECT_EQ(player.screen(), page);
    EXPECT_TRUE(player.until([&] { return player.model().table->seats[0].paused; }));
    player.click("back");
    player.tap(Key::P);
  }
  ASSERT_TRUE(player.plays());
  player.send({InputEvent::Kind::FocusLost});
  EXPECT_TRUE(player.sees("Paused"));
}

TEST(Window, AHeldPauseKeyPausesOnce) {
  Player player(kClassic);
  ASSERT_TRUE(player.plays());
  for (int repeat = 0; repeat < 4; ++repeat) player.send({InputEvent::Kind::KeyDown, Key::Escape});
  EXPECT_THAT(player.text(), HasSubstr("Paused"));
}

TEST(Window, RestartAsksOnlyWhenThereAreLines) {
  Player player(kClassic);
  ASSERT_TRUE(player.plays());
  const std::string first = player.model().table->game_id;
  player.tap(Key::R);
  clear_a_line(player);
  const std::string second = player.model().table->game_id;
  EXPECT_NE(second, first);

  player.tap(Key::R);
  EXPECT_TRUE(player.sees("Restart?"));
  player.tap(Key::Escape);
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.model().table->game_id, second);
  player.tap(Key::R);
  player.tap(Key::Enter);
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().lines, 0);
}

TEST(Window, APointerAloneMovesAndDrops) {
  Player player;
  player.platform.pixels = kPanelSize * 2;
  player.open(kClassic);
  ASSERT_TRUE(player.plays());
  player.text();
  player.drag({10, 300}, {10, 300});
  EXPECT_EQ(player.board().falling->pivot.x, 4);
  player.drag({100, 100}, {100, 151});
  EXPECT_EQ(player.board().locks, 1);
}

TEST(Window, AHintMakesTheGamePracticeAndUnranked) {
  Player player(kClassic);
  ASSERT_TRUE(player.plays());
  player.tap(Key::H);
  player.click("answer", 1);
  EXPECT_TRUE(player.sees("Practice"));
  player.top_out();
  ASSERT_TRUE(player.sees("Saved"));
  EXPECT_EQ(player.model().table->saving->rank(), 0U);
}

TEST(Window, AGameKeptOnClosingIsContinuedOrCountedOnReturn) {
  Player player(kClassic);
  clear_a_line(player);
  const rules::Field field = player.board().field;
  player.send({InputEvent::Kind::Closed});
  EXPECT_FALSE(player.app().closed());
  player.click("answer", 0);
  EXPECT_TRUE(player.app().closed());

  player.open(kClassic);
  EXPECT_TRUE(player.sees("You left a game"));
  player.tap(Key::Enter);
  player.click("resume");
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().field, field);
  player.app().close();

  player.open(kClassic);
  EXPECT_TRUE(player.sees("You left a game"));
  player.click("answer", 1);
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().lines, 0);
  player.click("leaderboard");
  ASSERT_TRUE(player.until([&] { return player.model().top.has_value(); }));
  EXPECT_EQ(player.model().top->entries_size(), 1);
}

TEST(Window, OnlyTheTopmostDialogIsShown) {
  Player player(kClassic);
  clear_a_line(player);
  player.tap(Key::Escape);
  ASSERT_TRUE(player.sees("Paused"));
  player.send({InputEvent::Kind::Closed});
  ASSERT_TRUE(player.sees("A game is under way"));
  EXPECT_THAT(player.text(), testing::Not(testing::HasSubstr("Paused")));
  player.click("answer", 2);
  EXPECT_TRUE(player.sees("Paused"));
}

TEST(Window, AGameCountedOnClosingIsSavedFirst) {
  Player player(kClassic);
  clear_a_line(player);
  player.send({InputEvent::Kind::Closed});
  player.click("answer", 1);
  ASSERT_TRUE(player.until([&] { return player.app().closed(); }));
  player.open(kClassic);
  ASSERT_TRUE(player.plays());
  player.click("leaderboard");
  EXPECT_TRUE(player.sees("Choose a row"));
}

TEST(Window, AFailedConnectionSaysWhyAndCanBeTriedAgain) {
  const test::TempFolder data;
  std::optional<test::ServerProcess> server(std::in_place, data.path());
  const std::string address = server->address();
  const std::uint16_t port = server->port();
  server->stop();

  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  player.click("connect");
  player.type(U"127.0.0.1:port");
  player.tap(Key::Enter);
  EXPECT_THAT(player.text(), HasSubstr("An address is"));
  player.platform.copied = address + "\n";
  player.send({InputEvent::Kind::KeyDown, Key::LeftCtrl});
  player.tap(Key::A);
  player.tap(Key::V);
  player.send({InputEvent::Kind::KeyUp, Key::LeftCtrl});
  player.tap(Key::Tab);
  player.type(U"Zoë 小明");
  player.tap(Key::Enter);
  ASSERT_TRUE(player.sees("No server is listening"));

  server.emplace(data.path(), test::Arguments{}, port);
  player.tap(Key::Enter);
  ASSERT_TRUE(player.reaches("title"));
  EXPECT_EQ(player.model().welcome->name(), "Zoë 小明");
  player.open();
  player.click("connect");
  EXPECT_THAT(player.text(), testing::AllOf(HasSubstr(address), HasSubstr("Zoë 小明")));
}

TEST(Window, AChangedCertificateIsRefusedUntilAccepted) {
  const test::TempFolder data;
  std::optional<test::ServerProcess> server(std::in_place, data / "first");
  LaunchOptions launch = Player::on(server->address(), "Ada");
  launch.mode = rules::ModeId{"classic"};
  Player player(launch);
  ASSERT_TRUE(player.plays());
  player.app().close();
  const std::uint16_t port = server->port();
  server->stop();
  server.emplace(data / "second", test::Arguments{}, port);

  player.open(launch);
  ASSERT_TRUE(player.sees("Certificate changed"));
  player.click("answer", 1);
  EXPECT_TRUE(player.plays());
}

TEST(Window, AReplayFileCanBePausedAndSought) {
  Player player(LaunchOptions{.replay = test::data_file("golden/match.twreplay")});
  ASSERT_TRUE(player.reaches("replay"));
  player.tap(Key::Space);
  player.click("seek", 0, 0.999F);
  EXPECT_THAT(player.text(), HasSubstr("Winner"));
  player.click("seek", 0, 0.001F);
  EXPECT_THAT(player.text(), testing::AllOf(HasSubstr("0:00 / "), Not(HasSubstr("Winner"))));
}

TEST(Window, AReplayNamesItsPlayersAndSaysWhoWasErased) {
  pb::Replay match = replay::from_file(test::contents_of(test::data_file("golden/match.twreplay"))).value();
  match.mutable_seats(0)->mutable_standing()->set_name("The only name left");
  match.mutable_seats(1)->mutable_standing()->set_name("(erased)");
  Player player;
  player.open({.replay = player.home.write("match", replay::to_file(match))});
  ASSERT_TRUE(player.reaches("replay"));
  player.click("seek", 0, 0.999F);
  EXPECT_THAT(player.text(), testing::AllOf(HasSubstr("Winner: The only"), HasSubstr("(erased)")));
}

TEST(Window, ABadReplayFileSaysWhatIsWrong) {
  const std::string whole = test::contents_of(test::data_file("golden/classic.twreplay"));
  Player player;
  player.open({.replay = player.home.write("short", whole.substr(0, whole.size() / 2))});
  EXPECT_TRUE(player.sees("cut off"));
  player.open({.replay = player.home / "absent"});
  EXPECT_TRUE(player.sees("Cannot play the replay"));
}

}  // namespace
}  // namespace tenwide::ui
