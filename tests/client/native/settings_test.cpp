#include "client/native/settings.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <functional>

#include <sstream>
#include <thread>
#include <utility>

#include "tests/support/temp_folder.hpp"

namespace tenwide::client {
namespace {

using testing::HasSubstr;

Settings unusual_settings() {
  Settings settings{.name = "Zoë 小明",
                    .recent_servers = {{"example.org"}, {"::1", 7000}},
                    .language = locale::Language::TraditionalChinese,
                    .controls_shown = true,
                    .timing = {110, 0, 5, 90},
                    .bindings = Bindings(Layout::Original),
                    .volume = 35,
                    .ghost = false,
                    .full_screen = true,
                    .reduced_motion = true,
                    .patterns = true};
  settings.bindings.unbind(Command::Hint, Key::H);
  settings.bindings.rebind(Command::Drop, pad_button(12));
  return settings;
}

TEST(SettingsFile, VersionOneStillReads) {
  const SettingsFile file(test::data_file("client/settings-1.toml"));
  EXPECT_EQ(file.problem(), std::nullopt);
  EXPECT_EQ(file.loaded(), unusual_settings());
}

TEST(SettingsFile, TheLastModeAndLaterDefaultsStayOutOfTheFileThatReleaseOneReads) {
  const test::TempFolder home;
  const SettingsFile file(home / "settings.toml");
  Settings changed{.last_mode = "sprint", .volume = 5, .music_volume = 0};
  changed.piece_colours[2] = 0x00AB0F;
  ASSERT_EQ(file.save(changed), std::nullopt);
  EXPECT_THAT(test::contents_of(home / "settings.toml"), HasSubstr("colour_t = \"#00AB0F\""));
  EXPECT_EQ(SettingsFile(home / "settings.toml").loaded(), changed);

  ASSERT_EQ(file.save_changes(changed, {.last_mode = "dig"}), std::nullopt);
  for (const char* word : {"mode", "music", "colour"})
    EXPECT_THAT(test::contents_of(home / "settings.toml"), testing::Not(HasSubstr(word)));
  EXPECT_EQ(SettingsFile(home / "settings.toml").loaded().last_mode, "dig");
}

TEST(SettingsFile, AColourNeedsItsSignAndSixDigits) {
  const test::TempFolder home;
  for (const std::string colour : {"red", "#FFF", "FF7A590", "#FF7A5G", "#-F7A59", "#FF7A590"}) {
    std::ofstream(home / "settings.toml") << "[display]\ncolour_i = \"" << colour << "\"\n";
    EXPECT_THAT(SettingsFile(home / "settings.toml").problem().value_or(""), HasSubstr("must be a colour"))
        << colour;
  }
}

TEST(SettingsFile, WhatIsSavedIsLoaded) {
  const test::TempFolder home;
  const SettingsFile first(home / "new/settings.toml");
  EXPECT_EQ(first.problem(), std::nullopt);
  Settings quoted;
  quoted.name = R"(a"b\c'#)";
  quoted.require_trusted_certificate = true;
  Settings before;
  for (const Settings& settings : {unusual_settings(), Settings{}, quoted}) {
    EXPECT_EQ(first.save_changes(std::exchange(before, settings), settings), std::nullopt);
    EXPECT_EQ(SettingsFile(home / "new/settings.toml").loaded(), settings);
  }
}

TEST(SettingsFile, ASaveChangesItsOwnValuesAndNoOtherByte) {
  const test::TempFolder home;
  const SettingsFile file(home.write("s.toml", "[sound]\nvolume = 10\n"));
  home.write("s.toml",
             "# Mine.\nname = 'Zoë'  # é\n\n[Sound]\n  Volume=20 # Quiet.\n[keyboard]\nlayout = 'original'");
  Settings changed = file.loaded();
  changed.ghost = false;
  changed.name = "Bo";
  changed.bindings.rebind(Command::Hint, Key::J);
  EXPECT_EQ(file.save(changed), std::nullopt);
  EXPECT_EQ(test::contents_of(home / "s.toml"),
            "# Mine.\nname = \"Bo\"  # é\n\n[Sound]\n  Volume=20 # Quiet.\n[keyboard]\nlayout = 'original'\n"
            "hint = [\"J\"]\n\n[display]\nghost = false\n");
}

TEST(SettingsFile, EveryValueIsSavedIntoEveryFormOfToml) {
  const test::TempFolder home;
  for (const std::string form :
       {"version = 1", "[display]", "display = {}", "Display = { ghost = true }",
        "display.ghost = true\n[sound]", "'display.ghost' = true", "[sound]\nvolume = 7_0",
        "name = \"\"\"\n小明\"\"\"", "require_trusted_certificate = true",
        "[keyboard]\r\nleft = [\r\n  'Q', # Near.\r\n]\r\n"}) {
    const SettingsFile file(home.write("s.toml", "# Mine.\n" + form));
    EXPECT_EQ(file.save(unusual_settings()), std::nullopt) << form;
    EXPECT_EQ(SettingsFile(home / "s.toml").loaded(), unusual_settings()) << form;
    EXPECT_THAT(test::contents_of(home / "s.toml"), testing::StartsWith("# Mine.\n")) << form;
  }
}

TEST(SettingsFile, AKeyThatReleaseOneRefusesIsThereOnlyWhileItIsInUse) {
  const test::TempFolder home;
  const std::string original = test::contents_of(test::data_file("client/settings-1.toml"));
  const SettingsFile file(home.write("s.toml", original));
  Settings strict = file.loaded();
  strict.require_trusted_certificate = true;
  strict.timing.soft_drop_carries_over = true;
  strict.touch = {TouchScheme::Buttons, 50, 120, 200, true};
  EXPECT_EQ(file.save(strict), std::nullopt);
  EXPECT_EQ(SettingsFile(home / "s.toml").loaded(), strict);
  EXPECT_EQ(file.save_changes(strict, file.loaded()), std::nullopt);
  EXPECT_EQ(test::contents_of(home / "s.toml"), original);

  EXPECT_EQ(SettingsFile(home / "new.toml").save(unusual_settings()), std::nullopt);
  std::istringstream made(test::contents_of(home / "new.toml"));
  for (std::string line; std::getline(made, line);) {
    // Release 1.0 read a layout, but did not write one.
    if (line.starts_with('#') || line.starts_with("layout = ")) continue;
    EXPECT_THAT(original, HasSubstr(line + "\n"));
  }
  EXPECT_EQ(SettingsFile(home / "new.toml").loaded(), unusual_settings());
}

TEST(SettingsFile, TheFlipNeverTakesAKeyThatThePlayerHasBound) {
  const test::TempFolder home;
  const auto flip_with = [&](const std::string& keyboard) {
    const Bindings bindings = SettingsFile(home.write("s.toml", "[keyboard]\n" + keyboard)).loaded().bindings;
    for (const Key key : bindings.keys(Command::Flip))
      EXPECT_EQ(bindings.conflicts(Command::Flip, key).size(), 0U);
    std::vector<Key> keys = bindings.keys(Command::Flip);
    std::erase_if(keys, is_gamepad);
    return keys;
  };
  EXPECT_EQ(flip_with("drop = 'Space'"), std::vector{Key::A});
  EXPECT_EQ(flip_with("layout = 'original'\nleft = 'Q'"), std::vector{Key::W});
  EXPECT_EQ(flip_with("hint = 'A'"), std::vector{Key::W});
  EXPECT_EQ(flip_with("hint = 'A'\ndrop = 'W'"), std::vector<Key>{});
  EXPECT_EQ(flip_with("flip = 'F'"), std::vector{Key::F});
  EXPECT_EQ(flip_with("[gamepad]\nhint = '" + name_of(Bindings().keys(Command::Flip).back()) + "'"),
            std::vector{Key::A});
}

TEST(SettingsFile, NamesTheFlipOnlyWhileItsKeysAreNotTheUsualOnes) {
  const test::TempFolder home;
  const auto save = [&](const std::function<void(Bindings&)>& change) {
    const SettingsFile file(home / "s.toml");
    Settings settings = file.loaded();
    change(settings.bindings);
    EXPECT_EQ(file.save(settings), std::nullopt);
    EXPECT_EQ(SettingsFile(home / "s.toml").loaded(), settings);
    return test::contents_of(home / "s.toml").find("\nflip") != std::string::npos;
  };
  EXPECT_FALSE(save([](Bindings& bindings) { bindings.use_layout(Layout::Original); }));
  EXPECT_TRUE(save([](Bindings& bindings) { bindings.rebind(Command::Flip, Key::F); }));
  EXPECT_FALSE(save([](Bindings& bindings) { bindings.use_layout(Layout::Standard); }));
  EXPECT_TRUE(save([](Bindings& bindings) { bindings.rebind(Command::Hint, Key::A); }));
}

TEST(SettingsFile, KeepsALinkInAFormThatReleaseOneTakesForAnAddress) {
  const test::TempFolder home;
  const SettingsFile file(home.write("s.toml", "recent_servers = ['https://a.example/one']"));
  Settings settings = file.loaded();
  settings.remember_server({"b.example"});
  EXPECT_EQ(file.save(settings), std::nullopt);
  EXPECT_THAT(test::contents_of(home / "s.toml"), HasSubstr("\"https%3a%2f%2fa.example%2fone%2f:443\""));
  EXPECT_EQ(SettingsFile(home / "s.toml").loaded().recent_servers.at(1).to_string(),
            "https://a.example/one/");
}

TEST(SettingsFile, WindowsThatSaveAtOnceLoseNothing) {
  const test::TempFolder home;
  const SettingsFile file(home.write("s.toml", "recent_servers = ['old']"));
  std::vector<std::jthread> windows;
  for (std::uint16_t port = 1; port < Settings::kRecentServers; ++port) {
    windows.emplace_back([&file, port] {
      Settings settings = file.loaded();
      settings.remember_server({"host", port});
      EXPECT_EQ(file.save(settings), std::nullopt);
    });
  }
  windows.clear();
  const auto servers = SettingsFile(home / "s.toml").loaded().recent_servers;
  ASSERT_EQ(servers.size(), Settings::kRecentServers);
  EXPECT_EQ(servers.back().host, "old");
}

TEST(SettingsFile, AFewLinesWrittenByHandAreEnough) {
  const test::TempFolder home;
  const SettingsFile file(
      home.write("s.toml", "\xEF\xBB\xBF[Keyboard]\r\nLayout = 'Original'\r\ndrop = ' space '\r\n"));
  EXPECT_EQ(file.problem(), std::nullopt);
  EXPECT_EQ(file.loaded().bindings.command_of(Key::Space), Command::Drop);
  EXPECT_EQ(file.loaded().bindings.command_of(Key::A), Command::Left);
}

TEST(SettingsFile, TouchCanBeSetByHand) {
  const test::TempFolder home;
  const SettingsFile file(
      home.write("s.toml", "[Handling]\r\nTouch_Scheme = ' Swipes '\r\ntouch_flick = 75\r\n"));
  EXPECT_EQ(file.loaded().touch, (TouchSettings{.scheme = TouchScheme::Swipes, .flick = 75}));
}

TEST(SettingsFile, TheLayoutCanBeChangedInAFileThatTheGameWrote) {
  const test::TempFolder home;
  ASSERT_EQ(SettingsFile(home / "s.toml").save({.name = "Ada"}), std::nullopt);
  std::string contents = test::contents_of(home / "s.toml");
  contents.replace(contents.find("standard"), 8, "original");
  EXPECT_EQ(SettingsFile(home.write("s.toml", contents)).loaded().bindings, Bindings(Layout::Original));
}

TEST(SettingsFile, AMistakeIsNamedAndTheFileLeftAlone) {
  const test::TempFolder home;
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "line 1: the file has no settings"},
      {"name = 'Ada'\n[sound]\nvolume = 101", "line 3: 'sound.volume' must be a whole number from 0 to 100"},
      {"[sound]\nvolum = 1", "line 2: 'sound.volum' is an unknown key"},
      {"[display]\nghost = 'yes'", "line 2: 'display.ghost' must be true or false"},
      {"[keyboard]\nleft = ['PadA']", "line 2: 'keyboard.left' has \"PadA\", which is not on a keyboard"},
      {"[handling]\ntouch_scheme = 'tilt'", "line 2: 'handling.touch_scheme' must be gestures, buttons or"},
      {"[handling]\ntouch_drag = 0", "line 2: 'handling.touch_drag' must be a whole number from 50 to 200"},
      {"language = 'fr'", "line 1: 'language' must be"},
      {"recent_servers = ['a b']", "line 1: 'recent_servers' has"},
      {"name = 'twenty-one characters'", "line 1: 'name' is not a name"},
      {"version = 2\nnovelty = 1", "newer Tenwide"}};
  for (const auto& [contents, message] : mistakes) {
    const SettingsFile file(home.write("s.toml", contents));
    EXPECT_THAT(file.problem().value_or(""), HasSubstr(message));
    EXPECT_EQ(file.loaded(), Settings{});
    EXPECT_NE(file.save(Settings{}), std::nullopt);
    EXPECT_EQ(test::contents_of(home / "s.toml"), contents);
  }
}

TEST(SettingsFile, AMistakeDoesNotLiftADemandForTrust) {
  const test::TempFolder home;
  const std::vector<std::pair<std::string, bool>> files{
      {"require_trusted_certificate = true\nnmae = 'Ada'", true},
      {"Require_Trusted_Certificate = 'true'  # not false\r\n", true},
      {"[handling]\nrequire_trusted_certificate = true", true},
      {"require_trusted = true", true},
      {"require_trusted_certificate = false\nnmae = 'Ada'", false},
      {"# require_trusted_certificate = true\nnmae = 'Ada'", false}};
  for (const auto& [contents, demanded] : files) {
    const SettingsFile file(home.write("s.toml", contents));
    EXPECT_TRUE(file.problem()) << contents;
    EXPECT_EQ(file.loaded(), Settings{.require_trusted_certificate = demanded}) << contents;
  }
}

TEST(SettingsFile, ACutAnywhereIsNoticed) {
  const test::TempFolder home;
  const std::string whole = test::contents_of(test::data_file("client/settings-1.toml"));
  for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
    const SettingsFile file(home.write("s.toml", whole.substr(0, size)));
    ASSERT_THAT(file.problem().value_or(""), HasSubstr("s.toml, line ")) << size;
  }
}

TEST(SettingsFile, AFileSpoiltDuringPlayIsNotOverwritten) {
  const test::TempFolder home;
  const SettingsFile file(home / "s.toml");
  home.write("s.toml", "name = ");
  EXPECT_NE(file.save(Settings{}), std::nullopt);
  EXPECT_EQ(test::contents_of(home / "s.toml"), "name = ");
}

TEST(SettingsFile, AHomeThatCannotBeWrittenGivesDefaultsAndAReason) {
  const test::TempFolder home;
  const SettingsFile file(home.write("not a folder", "") / "settings.toml");
  EXPECT_EQ(file.problem(), std::nullopt);
  EXPECT_THAT(file.save(Settings{}).value_or(""), HasSubstr("cannot write"));
}

TEST(Settings, RecentServersAreFewAndTheLatestFirst) {
  Settings settings;
  for (std::uint16_t port = 1; port <= 10; ++port) settings.remember_server({"host", port});
  settings.remember_server(settings.recent_servers[3]);
  ASSERT_EQ(settings.recent_servers.size(), Settings::kRecentServers);
  EXPECT_EQ(settings.recent_servers.front().port, 7);
  EXPECT_EQ(settings.recent_servers.back().port, 3);
}

}  // namespace
}  // namespace tenwide::client
