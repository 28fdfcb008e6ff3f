#include <gmock/gmock.h>

#include "client/native/network.hpp"
#include "client/ui/screens/explain.hpp"
#include "common/rules/game.hpp"
#include "common/wire/ruleset.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Window, TheResultFocusesRestartAndMashedKeysPressNothingOnIt) {
  Player player(LaunchOptions{.mode = rules::ModeId{"classic"}});
  ASSERT_TRUE(player.plays());
  const std::string game = player.model().table->game_id;
  int on_card = 0;
  ASSERT_TRUE(player.mash({Key::Space, Key::Left, Key::PadA, Key::Right, Key::PadB},
                          [&] { return player.has("again") && ++on_card == 15; }));
  EXPECT_EQ(player.model().table->game_id, game);
  EXPECT_EQ(player.focused(), "again");
  player.tap(Key::Enter);
  ASSERT_TRUE(player.plays());
  EXPECT_NE(player.model().table->game_id, game);
}

TEST(Window, TitleScreenAndEscapeBothLeadFromAFinishedGameToTheTitle) {
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  for (const bool by_button : {true, false}) {
    player.click("modes");
    player.click("mode", 0);
    player.top_out();
    ASSERT_TRUE(player.sees("Game over"));
    player.tap(Key::Escape);
    player.tap(Key::Escape);
    player.click("resume");
    ASSERT_TRUE(player.sees("Game over"));
    player.tap(Key::Escape);
    player.tap(Key::Escape);
    EXPECT_THAT(player.text(), HasSubstr("Title screen"));
    if (by_button) {
      player.click("leave");
    } else {
      player.tap(Key::Escape);
    }
    EXPECT_EQ(player.screen(), "title");
  }
}

TEST(Window, EscapeLeavesAResultWhoseFieldHasNoButtons) {
  Player player(LaunchOptions{.mode = rules::ModeId{"marathon"}});
  player.top_out();
  ASSERT_TRUE(player.sees("First record"));
  player.tap(Key::Escape);
  EXPECT_EQ(player.screen(), "title");
}

TEST(Window, EscapeOpensTheMenuEvenIfPauseIsBoundElsewhere) {
  Player player(LaunchOptions{.mode = rules::ModeId{"classic"}});
  player.settings().bindings.rebind(client::Command::Pause, Key::O);
  ASSERT_TRUE(player.plays());
  EXPECT_TRUE(player.escapes());
}

TEST(Window, OnlyTheFirstHintAsksAndRefusingItKeepsTheGameRanked) {
  Player player(LaunchOptions{.mode = rules::ModeId{"marathon"}});
  ASSERT_TRUE(player.plays());
  for (const Key key : {Key::H, Key::H, Key::Space}) player.tap(key);
  EXPECT_THAT(player.text(), HasSubstr("Show a hint?"));
  player.tap(Key::Escape);
  ASSERT_TRUE(player.plays());
  player.tap(Key::H);
  player.tap(Key::Enter);
  ASSERT_TRUE(player.plays());
  EXPECT_FALSE(player.model().table->practice);

  player.tap(Key::H);
  player.click("answer", 1);
  ASSERT_TRUE(player.plays());
  EXPECT_TRUE(player.model().table->practice);
  player.tap(Key::H);
  EXPECT_THAT(player.text(), Not(HasSubstr("Show a hint?")));
}

TEST(Window, AHintForTheHeldPieceSaysHoldFirst) {
  Player player(LaunchOptions{.mode = rules::ModeId{"versus"}});
  // The search has a time limit, so which piece it first wants to hold cannot be told beforehand.
  Millis next_piece_at = 0;
  EXPECT_TRUE(player.until([&] {
    if (client::steady_now() >= next_piece_at) {
      player.place_well();
      player.tap(Key::H);
      next_piece_at = client::steady_now() + 300;
    }
    return player.text().find("Hold first") != std::string::npos;
  }));
}

TEST(Window, ADirectionHeldBeforePlayOrUnpausingActsAtOnce) {
  Player player(LaunchOptions{});
  player.tap(Key::Escape);
  player.send({InputEvent::Kind::KeyDown, Key::Left});
  player.click("play");
  ASSERT_TRUE(player.plays());
  const auto reaches = [&](const auto& there) {
    return player.until([&] { return there(player.board().falling->pivot.x) || player.board().locks > 0; }) &&
           player.board().locks == 0;
  };
  EXPECT_TRUE(reaches([](int x) { return x <= 2; }));
  player.send({InputEvent::Kind::KeyUp, Key::Left});
  player.tap(Key::P);
  player.send({InputEvent::Kind::KeyDown, Key::Right});
  player.tap(Key::P);
  ASSERT_TRUE(player.plays());
  EXPECT_TRUE(reaches([](int x) { return x >= 7; }));
}

TEST(Window, RestartSaysWhatTheServerThenDoesWithTheGame) {
  for (const rules::SharedRuleset& mode : modes::built_in().all()) {
    Player player(LaunchOptions{.mode = mode->id});
    while (player.plays() && player.board().lines == 0) player.place_well();
    player.tap(Key::R);
    const bool promised = player.text().find("will be counted") != std::string::npos;
    EXPECT_EQ(player.text().find("will be saved, but") == std::string::npos, promised);
    player.session().resign();
    ASSERT_TRUE(player.sees("Saved"));
    EXPECT_EQ(player.model().table->saving->rank() > 0, promised) << mode->id.key;
  }
}

TEST(FateIfEnded, PromisesNoRankToPracticeOrToAGameWithNoLines) {
  rules::Board board = rules::Game(test::mode("classic"), {1, 2}).board();
  EXPECT_THAT(outcome_if_ended(board, false), HasSubstr("will not be saved"));
  board.lines = 1;
  EXPECT_THAT(outcome_if_ended(board, true), HasSubstr("not ranked"));
}

TEST(Window, AFlaggedGameSaysWhyAndTheLeaderboardMarksIt) {
  Player player(LaunchOptions{.mode = rules::ModeId{"classic"}});
  player.top_out();
  ASSERT_TRUE(player.sees("Saved"));
  EXPECT_THAT(player.text(), Not(HasSubstr("Flagged")));
  pb::ServerMessage message;
  *message.mutable_saving() = *player.model().table->saving;
  message.mutable_saving()->set_flag(pb::FLAG_STEADY_PACE);
  player.session().receive(message);
  EXPECT_THAT(player.text(), AllOf(HasSubstr("Rank 1 among the bots"), HasSubstr("too even")));

  player.click("back");
  player.click("leaderboard");
  ASSERT_TRUE(player.sees("Choose a row"));
  EXPECT_THAT(player.text(), AllOf(Not(HasSubstr("Flagged")), Not(HasSubstr("Provisional"))));
  pb::Top& top = *message.mutable_top() = *player.model().top;
  top.mutable_entries(0)->set_flagged(true);
  player.session().receive(message);
  EXPECT_THAT(player.text(), HasSubstr("Flagged Player"));

  player.click("mode", 0, 0.9F);
  ASSERT_TRUE(player.sees("Nothing here yet"));
  wire::write_mode(*test::mode("versus"), top);
  top.mutable_entries(0)->set_flagged(false);
  top.mutable_entries(0)->set_provisional(true);
  player.session().receive(message);
  EXPECT_THAT(player.text(), HasSubstr("Provisional Player"));
}

}  // namespace
}  // namespace tenwide::ui
