#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "client/native/settings.hpp"
#include "tests/e2e/other_program.hpp"
#include "tests/e2e/virtual_display.hpp"
#include "tests/support/server_process.hpp"

namespace tenwide::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Keycodes, which are places whatever the layout.
constexpr const char* kEscapePlace = "09";
constexpr const char* kCapsLockPlace = "66";
constexpr const char* kVolumeUp = "123";

/// Types in the Connect screen's name field, and finds what came of it in the settings.
class UsersKeyboard : public testing::Test {
 protected:
  UsersKeyboard() { home.write(kFile, "controls_shown = true\n"); }

  void open(const Arguments& layout, Environment more = {}) {
    Arguments command{"setxkbmap"};
    command.insert(command.end(), layout.begin(), layout.end());
    x_server.run_checked(command);
    more.merge(home_in(home.path()));
    window.emplace(x_server, Arguments{}, more);
    open_name_field();
  }

  void open_name_field() { window->press({"Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Return", "Tab"}); }

  std::string entered_name() {
    window->press({"Return"});
    std::string name;
    eventually([&] { return !(name = client::SettingsFile(home / kFile).loaded().name).empty(); });
    return name;
  }

  static constexpr const char* kFile = "config/tenwide/settings.toml";
  TempFolder home;
  VirtualDisplay x_server;
  std::optional<GameWindow> window;
};

TEST_F(UsersKeyboard, DeadKeysAndComposeGoBeyondLatinOneInAnyLocale) {
  open({"cz", "-option", "compose:menu"}, {{"LC_ALL", "C"}});
  window->press({"t", "e", "shift+21", "d", "135", "o", "e"});
  EXPECT_EQ(entered_name(), "teďœ");
}

TEST_F(UsersKeyboard, CtrlIsWhereTheUserPutIt) {
  open({"us", "-option", "ctrl:swapcaps"});
  window->press({"x", "66+38", "y", "37+56", "37"});  // Select all; and B with Caps Lock.
  EXPECT_EQ(entered_name(), "yB");
}

TEST_F(UsersKeyboard, ShortcutsFollowDvorak) {
  open({"us", "-variant", "dvorak"});
  window->press({"38", "39", "37+38", "37+56", "37+60", "37+60", "37+55"});
  EXPECT_EQ(entered_name(), "aoao");
}

TEST_F(UsersKeyboard, ShortcutsWorkOnACyrillicLayout) {
  open({"ru"});
  window->press({"46", "41", "37+38", "37+53", "37+55", "37+55"});
  EXPECT_EQ(entered_name(), "дада");
}

TEST_F(UsersKeyboard, TheKeypadMovesOrTypesAsNumLockSays) {
  open({"us"});
  window->press({"a", "b", "c", "79", "91", "85", "77", "83", "79"});  // Home, Delete, Right, Num Lock, 4, 7.
  EXPECT_EQ(entered_name(), "b47c");
}

TEST_F(UsersKeyboard, EscapeIsWhereTheUserPutIt) {
  open({"us", "-option", "caps:swapescape"});
  window->press({"x", kCapsLockPlace, "Return", "Tab", "ctrl+a", "a", kEscapePlace, "56"});
  EXPECT_EQ(entered_name(), "aB");
}

TEST_F(UsersKeyboard, ACapsLockThatIsEscapePausesAndAHotkeyDoesNot) {
  ServerProcess server(home / "server");
  const auto is_paused = [&](const std::string& answer) {
    return eventually([&] {
      std::string games = run({program("tenwide-cli"), "games", "--json", "--connect", server.address()}, "",
                              home_in(home / "cli"))
                              .output;
      std::erase(games, ' ');
      return games.find("\"paused\":" + answer) != std::string::npos;
    });
  };
  OtherProgram other(x_server);
  other.claim_hotkey(std::stoi(kVolumeUp));
  x_server.run_checked({"setxkbmap", "us", "-option", "caps:escape"});
  window.emplace(x_server, Arguments{"--mode", "classic", "--connect", server.address()});
  ASSERT_TRUE(is_paused("false"));
  // Had the hotkey paused, Escape would go on.
  window->press({kVolumeUp, kCapsLockPlace});
  ASSERT_TRUE(is_paused("true"));
  window->press({kCapsLockPlace});
  ASSERT_TRUE(is_paused("false"));
  other.take_focus();
  EXPECT_TRUE(is_paused("true"));
}

TEST(WindowSize, IsRememberedAndKeptWithinTheScreen) {
  const TempFolder home;
  VirtualDisplay x_server;
  const auto file = home.write("config/tenwide/window.toml", "width = ");
  const auto first_place = [&] {
    GameWindow window(x_server, {}, home_in(home.path()));  // Which makes it 320 by 480.
    eventually([&] { return contents_of(file).find("320") != std::string::npos; });
    return window.first_place();
  };
  EXPECT_THAT(first_place(), HasSubstr("WIDTH=853\nHEIGHT=480\n"));
  EXPECT_THAT(first_place(), HasSubstr("WIDTH=320\nHEIGHT=480\n"));
  home.write(file, "width = 5000\nheight = 2");
  EXPECT_THAT(first_place(), HasSubstr("WIDTH=1280\nHEIGHT=480\n"));
}

/// The events that the real window gives the game.
class WindowEvents : public testing::Test {
 protected:
  void open(const Environment& more = {}) {
    window.emplace(x_server, Arguments{}, more, "tenwide-event-printer");
    other.stop_auto_repeat();
    other.claim_hotkey(std::stoi(kVolumeUp));
    window->press({"F2"});
    lines_until("up F2");
  }

  /// Those before `last`.
  std::vector<std::string> lines_until(const std::string& last) {
    std::vector<std::string> lines;
    while (const auto line = window->process().read_line()) {
      if (*line == last) return lines;
      lines.push_back(*line);
    }
    throw std::runtime_error("no '" + last + "' came after " + testing::PrintToString(lines));
  }

  VirtualDisplay x_server;
  OtherProgram other{x_server};
  std::optional<GameWindow> window;
};

TEST_F(WindowEvents, AKeyStaysDownThroughAHotkey) {
  open();
  x_server.run_checked({"xdotool", "keydown", "Left", "key", kVolumeUp, "key", "F3"});
  EXPECT_THAT(lines_until("up F3"), ElementsAre("down Left", "down F3"));
  x_server.run_checked({"xdotool", "key", "F3"});
  EXPECT_THAT(lines_until("up F3"), ElementsAre("down F3"));
}

TEST_F(WindowEvents, AKeyReleasedDuringAHotkeyComesUpAtOnce) {
  open();
  x_server.run_checked({"xdotool", "keydown", "Left", "keydown", kVolumeUp, "keyup", "Left"});
  EXPECT_THAT(lines_until("up Left"), ElementsAre("down Left"));
}

TEST_F(WindowEvents, SwitchingWindowsByAHotkeyLosesTheFocus) {
  open();
  x_server.run_checked({"xdotool", "keydown", "Left", "keydown", kVolumeUp});
  other.take_focus();
  EXPECT_THAT(lines_until("lost"), ElementsAre("down Left"));
}

TEST_F(WindowEvents, AScreenLockLosesTheFocus) {
  open();
  other.lock_screen();
  EXPECT_THAT(lines_until("lost"), ElementsAre());
}

TEST_F(WindowEvents, ADeadKeyIsAKeyWhereThereIsNoCaret) {
  x_server.run_checked({"setxkbmap", "fr"});
  open();
  window->press({"34", "Left"});
  EXPECT_THAT(lines_until("up Left"), ElementsAre("down LeftBracket", "up LeftBracket", "down Left"));
}

TEST_F(WindowEvents, AnInputMethodHasTheKeysOnlyAtACaretAndMayEnd) {
  const TempFolder home;
  home.write(
      "config/fcitx5/profile",
      "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=hangul\n"
      "[Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=hangul\n[GroupOrder]\n0=Default\n");
  Environment session = home_in(home.path());
  session.insert({{"DISPLAY", x_server.display()}, {"XMODIFIERS", "@im=fcitx"}});
  Process input_method({"fcitx5", "--disable=all", "--enable=keyboard,xcb,xim,hangul"}, session);
  ASSERT_TRUE(eventually([&] { return other.has_input_method(); })) << input_method.errors();
  // Fcitx 5.0 now and then leaves a request unread until its next X event, and this display has no others.
  const std::jthread desktop([this](const std::stop_token& stop) {
    for (OtherProgram manager(x_server); !stop.stop_requested(); manager.change_root_property())
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
  });
  open(session);
  const Arguments han{"g", "k", "s", "Left"};

  window->press({"F1"});
  lines_until("up F1");
  window->press({"ctrl+space"});  // Hangul on.
  lines_until("up LeftCtrl");
  window->press(han);
  EXPECT_THAT(lines_until("up Left"), testing::AllOf(testing::Contains("text 한").Times(1),
                                                     testing::Not(testing::Contains("down G"))));

  window->press({"F2"});
  lines_until("up F2");
  window->press(han);
  EXPECT_THAT(lines_until("up Left"), testing::IsSupersetOf({"down G", "down K", "down S"}));

  window->press({"F1"});
  lines_until("up F1");
  input_method.signal(SIGKILL);
  input_method.wait();
  window->press(han);
  EXPECT_THAT(lines_until("up Left"), testing::IsSupersetOf({"text g", "text k", "text s"}));
}

}  // namespace
}  // namespace tenwide::test
