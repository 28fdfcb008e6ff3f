#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "client/ui/paint/sky.hpp"
#include "server/app/embedded.hpp"
#include "tests/client/ui/two_players.hpp"

namespace tenwide::ui {
namespace {

bool shows_colour(Player& player, Colour colour) {
  return std::ranges::count(player.app().picture().vertices, colour, &Vertex::colour) > 0;
}

/// Makes frames on a clock that runs ahead, and counts those that differ.
int frames_within(Player& player, Millis time) {
  int frames = 0;
  const Millis start = player.app().context().now;
  for (Millis now = start; now < start + time; now += 20) frames += player.app().step(now) ? 1 : 0;
  return frames;
}

TEST(Title, PlayStartsTheLastModeOrElseTheDefault) {
  Player player(LaunchOptions{.mode = rules::ModeId{"marathon"}});
  ASSERT_TRUE(player.plays());
  ASSERT_TRUE(player.escapes());
  player.open();
  player.tap(Key::Escape);
  EXPECT_TRUE(player.sees("Marathon"));
  player.click("play");
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().ruleset->id.key, "marathon");

  ASSERT_TRUE(player.escapes());
  player.settings().last_mode = "of-another-server";
  player.click("play");
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.board().ruleset->id.key, "classic");
}

TEST(Title, ShowsTheOfflineTop8AndLeavesTheGamesFreeForAnotherWindow) {
  Player player(LaunchOptions{.name = text::parse_name("Earlier"), .mode = rules::ModeId{"classic"}});
  while (!player.plays() || player.board().lines == 0) player.place_well();
  player.top_out();
  ASSERT_TRUE(player.until([&] { return player.model().table->saving.has_value(); }));
  player.open();
  player.tap(Key::Escape);
  EXPECT_TRUE(player.sees("Earlier"));
  EXPECT_EQ(player.app().context().server.session(), nullptr);
  EXPECT_EQ(app::EmbeddedServer().warning(), "");
  player.click("profile");
  EXPECT_TRUE(player.reaches("profile"));
}

TEST(Title, StartsNoServerForSomeoneWhoHasNotPlayed) {
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  ASSERT_TRUE(player.sees("Leaderboard"));
  EXPECT_FALSE(std::filesystem::exists(app::EmbeddedServer::default_folder()));
}

TEST_F(TwoPlayers, ALeaderboardThatTheDatabaseCouldNotGiveIsAskedForAgain) {
  ada.click("leaderboard");
  ASSERT_TRUE(ada.until([&] { return ada.model().top.has_value(); }));
  // Only a new answer from the server takes this row away.
  pb::ServerMessage stale;
  *stale.mutable_top() = *ada.model().top;
  pb::Top::Entry& entry = *stale.mutable_top()->add_entries();
  entry.set_name("Ghost");
  entry.set_game_id(std::string(24, 'a'));
  ada.session().receive(stale);
  ASSERT_EQ(ada.model().top->entries_size(), 1);

  pb::ServerMessage refusal;
  refusal.mutable_refusal()->set_code(pb::Refusal::STORAGE_UNAVAILABLE);
  refusal.mutable_refusal()->set_request(pb::ClientMessage::kTop);
  ada.session().receive(refusal);
  EXPECT_TRUE(ada.until([&] { return ada.model().top && ada.model().top->entries_size() == 0; }));
}

TEST_F(TwoPlayers, TheTitleShowsWhoIsPlayingAndKeepsQuietAboutARefusedList) {
  bo.click("play");
  ASSERT_TRUE(bo.plays());
  ASSERT_TRUE(ada.sees("1 playing now"));
  EXPECT_THAT(ada.text(), testing::HasSubstr("Bo"));

  pb::ServerMessage refusal;
  refusal.mutable_refusal()->set_code(pb::Refusal::STORAGE_UNAVAILABLE);
  refusal.mutable_refusal()->set_request(pb::ClientMessage::kTop);
  const Millis toast_until = ada.app().context().toast_until;
  ada.session().receive(refusal);
  ada.text();
  EXPECT_EQ(ada.app().context().toast_until, toast_until);
  ada.click("leaderboard");
  pb::ServerMessage no_best = refusal;
  no_best.mutable_refusal()->set_request(pb::ClientMessage::kBest);
  ada.session().receive(no_best);
  ada.text();
  EXPECT_EQ(ada.app().context().toast_until, toast_until);
  ada.session().receive(refusal);
  ada.text();
  EXPECT_NE(ada.app().context().toast_until, toast_until);
}

TEST(Ambience, AScreenComesInOverAFewFramesUnlessMotionIsReduced) {
  for (const bool reduced : {false, true}) {
    Player player(LaunchOptions{});
    player.settings().reduced_motion = reduced;
    player.tap(Key::Escape);
    player.click("about");
    const int frames = frames_within(player, 400);
    EXPECT_EQ(frames > 2, !reduced) << frames;
    EXPECT_EQ(frames_within(player, 400), 0);
  }
}

TEST(Ambience, TheSkyAndTheMusicFollowAGameIntoDangerAndTheMusicStopsWithoutTheFocus) {
  Player player(LaunchOptions{.mode = rules::ModeId{"classic"}});
  ASSERT_TRUE(player.plays());
  player.text();
  EXPECT_EQ(player.platform.music_mood, Mood{.in_game = true});
  EXPECT_EQ(player.platform.music_volume, player.settings().music_volume);
  // By turns to each side, so that the next piece still has room.
  while (!player.platform.music_mood.danger && player.plays()) {
    const auto side = player.board().locks % 2 == 0 ? rules::Action::Left : rules::Action::Right;
    for (int moves = 0; moves < 5; ++moves) player.session().act(side, player.app().context().now);
    player.session().act(rules::Action::Drop, player.app().context().now);
    player.until([&] { return player.session().settled(); });
  }
  EXPECT_TRUE(player.until([&] { return shows_colour(player, Sky::of({true, 0, true}).high); }));

  player.send({InputEvent::Kind::FocusLost});
  player.text();
  EXPECT_EQ(player.platform.music_volume, 0);
}

TEST(PieceColours, AChosenColourIsDrawnAndKept) {
  Player player(LaunchOptions{});
  player.settings().reduced_motion = true;
  player.tap(Key::Escape);
  player.click("settings");
  player.click("colours");
  player.click("preset", 0, 0.4F);
  player.click("piece", 2);
  player.click("swatch", 9);
  player.click("back");
  player.text();
  EXPECT_TRUE(shows_colour(player, rgb(0xF4F4F4)));
  EXPECT_FALSE(shows_colour(player, theme::kCells[3]));

  player.open();
  EXPECT_EQ(player.settings().piece_colours[0], 0x56B4E9U);
  EXPECT_EQ(player.settings().piece_colours[2], 0xF4F4F4U);
}

}  // namespace
}  // namespace tenwide::ui
