#include <gmock/gmock.h>

#include "common/files/files.hpp"
#include "tests/client/ui/player.hpp"

namespace tenwide::ui {
namespace {

void open_settings(Player& player, float tab_across) {
  player.tap(Key::Escape);
  player.click("settings");
  player.click("tab", 0, tab_across);
}

TEST(SettingsScreen, ARebindingShowsItsConflictAndIsKept) {
  Player player(LaunchOptions{});
  open_settings(player, 0.9F);
  player.click("key", 0);
  player.tap(Key::X);
  EXPECT_THAT(player.text(), testing::HasSubstr("X is bound to both Move left and Turn clockwise."));
  player.tap(Key::Enter);
  player.tap(Key::J);
  EXPECT_THAT(player.text(), testing::Not(testing::HasSubstr("is bound to both")));
  player.click("pad", 0);
  player.tap(client::pad_button(12));
  player.click("back");

  player.open();
  EXPECT_THAT(player.settings().bindings.keys(client::Command::Left),
              testing::UnorderedElementsAre(Key::J, client::pad_button(12)));
}

TEST(SettingsScreen, TheHandlingPreviewHasTheKeysUntilEscape) {
  Player player(LaunchOptions{});
  open_settings(player, 0.5F);
  player.click("delay");
  player.tap(Key::Right);
  EXPECT_EQ(player.settings().timing.repeat_delay, 205);
  player.click("try");
  player.text();
  player.tap(Key::Right);
  EXPECT_TRUE(player.app().context().top().playing());
  EXPECT_EQ(player.settings().timing.repeat_delay, 205);
  player.tap(Key::Escape);
  EXPECT_EQ(player.screen(), "settings");
  EXPECT_FALSE(player.app().context().top().playing());
}

TEST(SettingsScreen, ANewNameWaitsForTheGameToEndAndKeepsTheEarlierGames) {
  Player player(LaunchOptions{.mode = rules::ModeId{"classic"}});
  player.top_out();
  ASSERT_TRUE(player.sees("Saved"));
  player.click("again");
  ASSERT_TRUE(player.plays());
  player.tap(Key::Escape);
  player.click("settings");
  player.click("tab", 0, 0.3F);
  player.click("name");
  player.type(U"Zoë");
  player.click("back");
  player.click("resume");
  ASSERT_TRUE(player.plays());
  EXPECT_EQ(player.model().welcome->name(), "Player");

  ASSERT_TRUE(player.escapes());
  EXPECT_EQ(client::SettingsFile().loaded().name, "Zoë");
  player.click("leaderboard");
  player.click("view", 0, 0.9F);
  EXPECT_TRUE(player.sees("Choose a row"));
  EXPECT_EQ(player.model().welcome->name(), "Zoë");
  EXPECT_EQ(player.model().top->entries_size(), 1);
}

TEST(SettingsScreen, SoftDropCanBeMadeToCarryOver) {
  Player player(LaunchOptions{});
  open_settings(player, 0.5F);
  player.click("carry");
  player.click("back");
  EXPECT_TRUE(client::SettingsFile().loaded().timing.soft_drop_carries_over);
}

TEST(SettingsScreen, TheLanguageChangesAtOnce) {
  Player player(LaunchOptions{});
  open_settings(player, 0.1F);
  player.click("language", 0, 0.6F);
  EXPECT_THAT(player.text(), testing::HasSubstr("設定"));
  player.click("language", 0, 0.9F);
  EXPECT_THAT(player.text(), testing::HasSubstr("设置"));
}

TEST(SettingsScreen, FlagsHoldForOneRunOnly) {
  Player player(
      LaunchOptions{.keys = client::Layout::Original, .language = locale::Language::SimplifiedChinese});
  player.tap(Key::F11);
  player.text();
  EXPECT_TRUE(player.platform.full_screen);
  const client::Settings saved = client::SettingsFile().loaded();
  EXPECT_TRUE(saved.full_screen);
  EXPECT_EQ(saved.bindings.layout(), client::Layout::Standard);
  EXPECT_EQ(saved.language, std::nullopt);
}

TEST(SettingsScreen, AHomeThatCannotBeWrittenDoesNotStopPlay) {
  Player player(LaunchOptions{});
  // Files where the folders should be stop root as well.
  player.home.write(files::config_folder(), "");
  player.home.write(files::data_folder(), "");
  player.open({.mode = rules::ModeId{"classic"}});
  EXPECT_TRUE(player.sees("may not be kept"));
  player.top_out();
  EXPECT_TRUE(player.sees("Rank 1"));
}

TEST(SettingsScreen, AMistypedFileIsReportedAndLeftAlone) {
  Player player(LaunchOptions{});
  const auto file = player.home.write(client::default_settings_file(), "\n\nvolume = = 3\n");
  player.open();
  EXPECT_THAT(player.text(), testing::HasSubstr("Settings not read"));
  player.tap(Key::Enter);
  player.click("continue");
  player.click("play");
  EXPECT_TRUE(player.plays());
  player.app().close();
  EXPECT_EQ(test::contents_of(file), "\n\nvolume = = 3\n");
}

}  // namespace
}  // namespace tenwide::ui
