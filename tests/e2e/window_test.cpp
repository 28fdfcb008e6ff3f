#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "client/ui/theme.hpp"
#include "tests/e2e/virtual_display.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::test {
namespace {

using testing::HasSubstr;

constexpr const char* kSilenceWarning = "tenwide: no sound device was found, so the game is silent\n";
constexpr ui::Rect kFloor{0, 456, 240, 24};
constexpr ui::Rect kTopOfField{0, 0, 240, 96};
/// More than the outlines of a ghost have.
constexpr int kPixelsOfOneCell = 350;

class Windows : public testing::Test {
 protected:
  std::string ask_server(const std::string& command) {
    return run({program("tenwide-cli"), command, "--json", "--connect", server->address()}, "",
               home_in(folder / "home"))
        .output;
  }

  bool server_lists(const std::string& command, const std::string& name) {
    return ask_server(command).find('"' + name + '"') != std::string::npos;
  }

  /// A window that opens takes the focus, which pauses a solo game, so a player's is opened last.
  GameWindow open(Arguments flags, const Environment& more = {}) {
    flags.insert(flags.end(), {"--connect", server->address()});
    return {x_server, flags, more};
  }

  /// The server is asked too, because the words that show while connecting are as bright as a piece.
  bool shows_a_classic_game(const GameWindow& window, const std::string& name) {
    return eventually([&] { return server_lists("games", name); }) &&
           eventually([&] { return window.lit_pixels(kTopOfField) > kPixelsOfOneCell; });
  }

  TempFolder folder;
  std::optional<ServerProcess> server{std::in_place, folder / "data"};
  VirtualDisplay x_server;
};

TEST_F(Windows, OnePlaysOneWatchesAndTheResultOutlivesTheServer) {
  GameWindow watcher = open({"--watch", "Ada"});
  GameWindow player = open({"--name", "Ada", "--mode", "classic"});
  ASSERT_TRUE(shows_a_classic_game(player, "Ada"));
  player.press({"Left", "Left", "Left", "space", "Right", "Right", "Right", "space", "space"});
  EXPECT_TRUE(eventually([&] {
    return watcher.lit_pixels(kFloor) > 2 * kPixelsOfOneCell &&
           watcher.pixels(kFloor) == player.pixels(kFloor);
  }));

  ASSERT_TRUE(eventually([&] {
    player.press({"space", "space", "space"});
    return server_lists("top", "Ada");
  }));
  // The result's button Again.
  EXPECT_TRUE(eventually([&] { return player.has_main_button({170, 355, 90, 45}); }));
  for (GameWindow* window : {&player, &watcher}) {
    window->process().signal(SIGTERM);
    EXPECT_EQ(window->process().wait(), 0);
    // SFML 3 has no device that a test can choose.
    EXPECT_THAT(window->process().errors(), testing::AnyOf("", kSilenceWarning));
  }

  const std::uint16_t port = server->port();
  EXPECT_EQ(server->stop(), 0);
  server.emplace(folder / "data", Arguments{}, port);
  EXPECT_TRUE(server_lists("top", "Ada"));
}

TEST_F(Windows, TwoPlayAMatchToItsEndWhileAThirdWatches) {
  constexpr ui::Rect kLowInLargeField{30, 320, 140, 45};
  constexpr ui::Rect kRematchButton{220, 440, 80, 26};
  // The standings begin under the banner, and a spectator's page has a heading too.
  constexpr ui::Rect kFirstPlace{12, 138, 296, 26};
  constexpr ui::Rect kOwnColour{14, 104, 5, 14};
  GameWindow watcher = open({"--watch", "Ada"});
  GameWindow ada = open({"--name", "Ada", "--room", "Duel"});
  GameWindow bo = open({"--name", "Bo", "--room", "Duel"});
  ASSERT_TRUE(eventually([&] { return server_lists("games", "Bo"); }));
  ASSERT_TRUE(eventually([&] {
    ada.press({"space"});
    return watcher.lit_pixels(kLowInLargeField) > kPixelsOfOneCell;
  }));
  ASSERT_TRUE(eventually([&] {
    ada.press({"space", "space"});
    return !server_lists("games", "Bo");
  }));

  for (const GameWindow* window : {&ada, &bo}) {
    ASSERT_TRUE(eventually([&] { return window->has_main_button(kRematchButton); }));
  }
  EXPECT_TRUE(eventually([&] { return watcher.has(ui::theme::kRaised, kFirstPlace); }));
  // A player's own row is marked.
  EXPECT_TRUE(bo.has(ui::theme::kAccent, kOwnColour));
  EXPECT_FALSE(ada.has(ui::theme::kAccent, kOwnColour));
  ada.press({"Return"});
  bo.press({"Return"});
  EXPECT_TRUE(eventually([&] { return server_lists("games", "Bo"); }));
}

TEST_F(Windows, LeaveOnTheResultsOfAMatchGoesBackToTheTitle) {
  constexpr ui::Rect kRematchButton{220, 440, 80, 26};
  constexpr ui::Rect kPlayButton{16, 70, 6, 56};
  GameWindow bo = open({"--name", "Bo", "--room", "Duel"});
  GameWindow ada = open({"--name", "Ada", "--room", "Duel"});
  ASSERT_TRUE(eventually([&] { return server_lists("games", "Bo"); }));
  ASSERT_TRUE(eventually([&] {
    ada.press({"space", "space", "space"});
    return ada.has_main_button(kRematchButton);
  }));
  ASSERT_FALSE(ada.has_main_button(kPlayButton));

  // Ada's window is the second from the left, and Leave is the first of its buttons.
  x_server.run_checked({"xdotool", "mousemove", "354", "453", "click", "1"});
  ASSERT_TRUE(eventually([&] { return !ada.process().running() || ada.has_main_button(kPlayButton); }));
  ada.process().signal(SIGTERM);
  EXPECT_EQ(ada.process().wait(), 0);
}

TEST_F(Windows, KeysWorkByPlaceUnderFrenchGermanAndRussianLayouts) {
  const std::string left_of_s = "38";
  for (const std::string layout : {"fr", "de", "ru"}) {
    x_server.run_checked({"setxkbmap", layout});
    GameWindow player = open({"--name", layout, "--mode", "classic", "--keys", "original"});
    ASSERT_TRUE(shows_a_classic_game(player, layout));
    player.press(Arguments(6, left_of_s));
    player.press({"Down"});
    EXPECT_TRUE(eventually([&] { return player.lit_pixels({0, 384, 24, 96}) > kPixelsOfOneCell; })) << layout;
  }
}

TEST_F(Windows, WithNoSoundDeviceThereIsOneWarningAndASilentGame) {
  GameWindow player = open({"--name", "Ada", "--mode", "classic"}, {{"ALSOFT_DRIVERS", "none-such"}});
  ASSERT_TRUE(shows_a_classic_game(player, "Ada"));
  player.press({"space", "space"});
  EXPECT_TRUE(eventually([&] { return player.lit_pixels(kFloor) > kPixelsOfOneCell; }));
  EXPECT_EQ(player.process().errors(), kSilenceWarning);
}

TEST_F(Windows, WithNoWindowManagerItOpensWhollyOnTheScreen) {
  const GameWindow window = open({});
  EXPECT_THAT(window.first_place(), HasSubstr("\nY=0\nWIDTH=853\nHEIGHT=480\n"));
}

TEST_F(Windows, AnUnreadableFontIsNamed) {
  const std::string font = folder.write("font.ttf", "not a font");
  const Finished finished = run({program("tenwide")}, "",
                                {{"DISPLAY", x_server.display()},
                                 {"TENWIDE_FONT", font},
                                 {"ASAN_OPTIONS", "detect_leaks=0"},
                                 {"ALSOFT_DRIVERS", "null"}});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, HasSubstr("cannot read " + font));
}

TEST(WindowCommand, WithNoDisplayItSaysSoAndFails) {
  const Finished finished = run({program("tenwide")}, "", {{"DISPLAY", ""}});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, HasSubstr("no display"));
  EXPECT_EQ(std::ranges::count(finished.errors, '\n'), 1);
}

TEST(WindowCommand, HelpAndVersionNeedNoDisplay) {
  EXPECT_THAT(run({program("tenwide"), "--help"}, "", {{"DISPLAY", ""}}).output, HasSubstr("Examples:"));
  EXPECT_EQ(run({program("tenwide"), "--version"}, "", {{"DISPLAY", ""}}).output,
            "tenwide " TENWIDE_VERSION "\n");
}

TEST(WindowCommand, AWrongModeIsToldTheRightOnes) {
  for (const char* const mode : {"a/b", "zen"}) {
    EXPECT_THAT(run({program("tenwide"), "--mode", mode}, "", {{"DISPLAY", ""}}).errors,
                HasSubstr("classic, marathon, "));
  }
}

TEST(WindowCommand, WrongUsageNamesTheFlag) {
  for (Arguments flags : std::vector<Arguments>{{"--mode", "zen"},
                                                {"--keys", "vim"},
                                                {"--game", "123"},
                                                {"--game", std::string(24, 'a'), "--mode", "sprint"},
                                                {"--code", "ABCDE-FGHJK"},
                                                {"--code", "ABC", "--connect", "127.0.0.1"},
                                                {"--lang", "xx"},
                                                {"--connect", "127.0.0.1:port"},
                                                {"--name", std::string(21, 'x')},
                                                {"--mode", "sprint", "--room", "Duel"},
                                                {"--watch", "Ada", "--room", "Duel"}}) {
    const std::string flag = flags.front();
    flags.insert(flags.begin(), program("tenwide"));
    const Finished finished = run(flags, "", {{"DISPLAY", ""}});
    EXPECT_EQ(finished.status, 2) << flag;
    EXPECT_THAT(finished.errors, HasSubstr(flag));
  }
}

}  // namespace
}  // namespace tenwide::test
