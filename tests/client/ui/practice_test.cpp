// Practice, and the tools of a replay, in the real App.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "client/ui/screens/load_replay.hpp"
#include "client/ui/screens/replay_player.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/files/files.hpp"
#include "common/replay/fumen.hpp"
#include "tests/client/ui/player.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::ui {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string golden_bytes(const std::string& name) {
  return test::contents_of(test::data_file("golden/" + name + ".twreplay"));
}

pb::Replay golden_replay(const std::string& name) {
  return replay::from_file(golden_bytes(name)).value();
}

void tap_all(Player& player, std::initializer_list<Key> keys) {
  for (const Key key : keys) player.tap(key);
}

TEST(PracticeScreens, FreePlayNeedsNoServerAndIsKeptWhileItsPageIsOpen) {
  Player player(LaunchOptions{});
  player.click("continue");
  player.click("practice");
  player.click("free_play");
  player.text();
  tap_all(player, {Key::Space, Key::Escape});
  EXPECT_TRUE(player.sees("Go on where you stopped."));
  player.click("free_play");
  player.text();
  EXPECT_FALSE(player.has("redo"));
  player.tap(Key::Backspace);
  player.text();
  EXPECT_FALSE(player.has("undo"));
  EXPECT_TRUE(player.has("redo"));
  EXPECT_EQ(player.app().context().server.session(), nullptr);
}

TEST(PracticeScreens, ARetrySaysWhetherThePieceWentWhereItWasSuggested) {
  const rules::Game game(test::mode("marathon"), {1, 2});
  const rules::Board& board = game.board();
  const bot::Move move{board.ruleset->rotation().dropped(board.field, board.falling->moved({-1, 0}))};
  Player player(LaunchOptions{});
  player.app().context().push(practice_screen_from(game, move));
  player.text();
  player.tap(Key::Space);
  EXPECT_THAT(player.text(), HasSubstr("That is not the suggested move."));
  tap_all(player, {Key::Q, Key::Left, Key::Space});
  EXPECT_THAT(player.text(), HasSubstr("Yes! That is the suggested move."));
  player.tap(Key::Escape);
  EXPECT_EQ(player.screen(), "first_run");
}

TEST(PracticeScreens, TheDrillNamesThePlayersOwnKeysAfterAFault) {
  Player player(LaunchOptions{});
  player.settings().bindings.rebind(client::Command::Drop, Key::F7);
  player.app().context().push(practice_screen());
  player.click("drill");
  EXPECT_THAT(player.text(), Not(HasSubstr("F7")));
  tap_all(player, {Key::Left, Key::Right, Key::Left, Key::Right, Key::Left, Key::Right, Key::F7});
  EXPECT_THAT(player.text(), ContainsRegex("Try again like this:.*F7"));
}

TEST(PracticeScreens, TheFirstRunOffersTheLessonAndEndsWithIt) {
  using enum Key;
  Player player(LaunchOptions{});
  player.click("lesson");
  player.text();
  tap_all(player, {Left,  Left,  Left,  Up,    Down, Down, Down,  Down,  Left,  Space, Right,
                   Right, Right, Right, Space, C,    Up,   Right, Right, Right, Right, Space});
  ASSERT_TRUE(player.sees("You are ready"));
  player.click("answer");
  EXPECT_EQ(player.screen(), "title");
  EXPECT_TRUE(player.settings().controls_shown);
}

ReplayPlayer replay_player_of(const std::string& name) {
  return {std::get<0>(load_replay(golden_bytes(name))), 0, ""};
}

TEST(ReplayTools, StepsVisitEveryPieceBothWaysThoughSeveralShareAMillisecond) {
  for (const auto& [name, seat] : {std::pair("marathon-flips", 0), {"sprint", 0}, {"match", 1}}) {
    replay::PieceReader reader(golden_replay(name), seat);
    std::vector<rules::Game> games;
    while (const auto piece = reader.next()) games.push_back(piece->before);
    ReplayPlayer player = replay_player_of(name);
    player.follow(seat);
    player.seek(player.playback().duration(), 0);
    EXPECT_TRUE(player.playable_game().board().falling) << name;
    do {
      player.step(false);
    } while (player.position() == games.size());
    for (std::size_t piece = games.size(); piece-- > 0; player.step(false))
      ASSERT_EQ(player.game(), games[piece]);
    for (const rules::Game& game : games) {
      ASSERT_EQ(player.playable_game(), game) << name;
      player.step(true);
    }
  }
}

TEST(ReplayTools, AKeyIsLitFromItsTimeForAMoment) {
  ReplayPlayer player = replay_player_of("sprint");
  player.step(true);
  const rules::Event drop = player.events().back();
  ASSERT_EQ(std::get<rules::Action>(drop.what), rules::Action::Drop);
  for (const auto& [after, lit] : {std::pair(-1, false), {0, true}, {99, true}, {100, false}}) {
    player.seek(drop.time + after, 0);
    EXPECT_EQ(player.keys_down().contains(rules::Action::Drop), lit) << after;
  }
}

TEST(ReplayTools, TheChosenSeatIsExportedAndPlayedOn) {
  const pb::Replay record = golden_replay("match");
  Player player({.replay = test::data_file("golden/match.twreplay")});
  player.click("player");
  player.click("more");
  player.click("copy_fumen");
  EXPECT_EQ(player.platform.copied, replay::to_fumen(record, 1));
  player.click("more");
  player.click("save_fumen");
  EXPECT_EQ(test::contents_of(files::data_folder() / "replays" / (record.game_id() + "-1.fumen.txt")),
            player.platform.copied + "\n");
  player.click("review");
  EXPECT_THAT(std::string(player.screen()), HasSubstr("review"));
  player.click("back");
  player.click("play_on");
  EXPECT_TRUE(player.sees("Move to begin"));
  player.click("menu");
  EXPECT_EQ(player.screen(), "replay");
}

TEST(ReplayTools, SavedReplaysAreListedByModeResultAndDateOrAsUnplayable) {
  Player player(LaunchOptions{});
  pb::Replay sprint = golden_replay("sprint");
  sprint.set_finished_at_ms(1'750'000'000'000);
  player.home.write("Downloads/slow.twreplay", replay::to_file(sprint));
  sprint.set_finished_at_ms(1'700'000'000'000);
  sprint.mutable_seats(0)->mutable_standing()->set_time_ms(31'250);
  player.home.write("Downloads/fast.twreplay", replay::to_file(sprint));
  player.home.write("Downloads/match.twreplay", golden_bytes("match"));
  player.home.write("Downloads/cut.twreplay", golden_bytes("match").substr(0, 100));
  player.home.write("Downloads/later.twreplay", golden_bytes("match").replace(8, 1, "\x09"));
  ASSERT_EQ(::mkfifo(std::filesystem::path(player.home / "Downloads/pipe.twreplay").c_str(), 0600), 0);

  player.app().context().push(replay_files_screen());
  ASSERT_TRUE(player.sees("Damaged"));
  EXPECT_THAT(player.text(), testing::AllOf(HasSubstr("From a newer version"), HasSubstr("Ada won"),
                                            ContainsRegex("2025-06-1.*slow.*2023-11-1.*0:31.250.*Sprint")));
  player.click("order", 0, 0.75F);
  EXPECT_THAT(player.text(), ContainsRegex("fast.*slow.*Versus.*Damaged"));
}

}  // namespace
}  // namespace tenwide::ui
