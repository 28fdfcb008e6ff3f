#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "client/desktop/desktop_services.hpp"
#include "client/desktop/window.hpp"
#include "client/native/network.hpp"
#include "client/ui/paint/logo.hpp"
#include "client/ui/screens/app.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/link.hpp"
#include "client/ui/screens/menu_keys.hpp"
#include "common/modes/catalogue.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/url.hpp"

namespace tenwide::ui {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

constexpr const char* kExamples = R"(Examples:
  tenwide                                      the title screen, on the last server or offline
  tenwide 'http://192.168.1.5:10020/play#room=Lunch'
                                               follow an invitation
  tenwide --mode sprint                        straight into a game
  tenwide --connect example.org --name Ada     play on a dedicated server
  tenwide --connect example.org --watch Ada    follow a player from game to game
  tenwide --connect example.org --room Lunch   join a room, ready to play
  tenwide --connect example.org --code ABCDE-FGHJK
                                               use a name that you have on another device
  tenwide --replay game.twreplay)";

volatile std::sig_atomic_t told_to_stop = 0;

/// An option whose text `parse` turns into a value, or into nothing if it breaks the rule.
template <typename Value, typename Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& flag, const std::string& type,
                        const std::string& help, const std::string& rule, Value& value, Parse parse) {
  const auto take = [=, &value](const std::string& typed) {
    const auto parsed = parse(typed);
    if (!parsed) throw CLI::ValidationError(flag, '"' + text::printable(typed) + "\": " + rule);
    const auto& checked = *parsed;
    value = checked;
  };
  return app.add_option_function<std::string>(flag, take, help)->type_name(type);
}

std::string flag_of(LaunchKey key) {
  return "--" + std::string(spelling_of(key));
}

/// An option that a link has too, and that is checked as it is there.
CLI::Option* add_linked(CLI::App& app, LaunchKey key, const std::string& type, const std::string& help,
                        std::string_view rule, LaunchOptions& launch) {
  const auto take = [key, rule = std::string(rule), &launch](const std::string& typed) {
    if (launch.set(key, typed)) return;
    // A code with one mistake is still nearly all of a secret.
    const std::string quoted = key == LaunchKey::Code ? "" : '"' + text::printable(typed) + "\": ";
    throw CLI::ValidationError(flag_of(key), quoted + rule);
  };
  return app.add_option_function<std::string>(flag_of(key), take, help)->type_name(type);
}

/// Starts `launch` afresh, so its options come before any other, which may then add to the link.
CLI::Option* add_link(CLI::App& app, const std::string& name, const std::string& help,
                      LaunchOptions& launch) {
  const auto take = [name, &launch](const std::string& typed) {
    const auto link = parse_whole_link(typed);
    // A stray word is more likely a mistake than a host.
    if (!link || (!name.starts_with('-') && typed.find('/') == std::string::npos)) {
      const std::string shown = text::printable(typed.substr(0, typed.find('#')));
      throw CLI::ValidationError(
          name, '"' + shown + "\": " +
                    std::string(link ? "a link starts with http:// or https://" : wire::kServerLinkRule));
    }
    if (link->error) throw CLI::ValidationError(name, explain(*link->error));
    launch = *link;
  };
  return app.add_option_function<std::string>(name, take, help);
}

/// A link that is given to --code says where the code is for.
void take_code_link(const std::string& typed, LaunchOptions& launch) {
  const auto link = typed.find('#') == std::string::npos ? std::nullopt : parse_whole_link(typed);
  if (!link) return;
  launch.connect = link->connect;
  if (launch.has_destination() || link->room.empty()) return;
  launch.room = link->room;
  launch.from_link = true;
}

void add_options(CLI::App& app, LaunchOptions& launch) {
  auto* link = add_link(app, "LINK", "A link to a server, a room or a game, as a browser takes it", launch)
                   ->type_name("");
  add_link(app, "--connect", "The server, or a link", launch)->type_name("ADDRESS")->excludes(link);
  add_linked(app, LaunchKey::Name, "NAME", "The name to play under", text::kNameRule, launch);
  const std::string own_keys = modes::keys_of(modes::built_in().current(), "or");
  auto* mode = add_linked(
      app, LaunchKey::Mode, "MODE",
      "Start a game: " + own_keys + ", or another of the server's modes. sprint@1 names one revision",
      "a mode is " + own_keys, launch);
  auto* watch = add_linked(app, LaunchKey::Watch, "NAME", "Follow a player", text::kNameRule, launch);
  auto* room = add_linked(app, LaunchKey::Room, "NAME", "Join a room and be ready; a new one plays --mode",
                          text::kNameRule, launch);
  auto* game =
      add_linked(app, LaunchKey::Game, "ID", "Watch a game, or see how it ended; --watch chooses a field",
                 "a game's id has 24 hexadecimal digits", launch);
  auto* profile =
      add_linked(app, LaunchKey::Profile, "NAME", "Show a player's profile", text::kNameRule, launch);
  auto* code = add_linked(app, LaunchKey::Code, "CODE",
                          "An invitation, or a name's one-time or recovery code; or its link",
                          text::kCodeRule, launch);
  auto* replay = app.add_option("--replay", launch.replay, "Watch a replay file")->type_name("FILE");
  add_parsed(app, "--keys", "LAYOUT", "standard or original", "a layout is standard or original", launch.keys,
             client::layout_from_name);
  add_linked(app, LaunchKey::Language, "LANGUAGE", "en, zh-Hant or zh-Hans",
             "a language is en, zh-Hant or zh-Hans", launch);
  app.add_flag_callback(
      "--require-trusted", [&launch] { launch.require_trusted = true; },
      "Refuse a server whose certificate this system does not trust");
  watch->excludes(mode, room);
  replay->excludes(mode, room, watch, game, profile);
  app.final_callback([&launch, code] {
    if (launch.code && !launch.connect) take_code_link(code->as<std::string>(), launch);
    if (launch.code && !launch.connect) throw CLI::RequiresError("--code", "--connect");
    if (const auto keys = launch.conflict())
      throw CLI::ExcludesError(flag_of(keys->first), flag_of(keys->second));
    // Another server may have other modes, and says so itself.
    if (!launch.mode || launch.connect) return;
    const auto ruleset = modes::built_in().find(*launch.mode);
    if (!ruleset) throw CLI::ValidationError("--mode", modes::built_in().why_missing(*launch.mode));
    if (!launch.room.empty() && !(*ruleset)->playable_in_rooms()) {
      throw CLI::ValidationError("--mode",
                                 "a room plays " + modes::keys_of(modes::built_in().for_rooms(), "or"));
    }
  });
}

void play(const LaunchOptions& launch) {
  const auto window = open_window({.smallest = kPanelSize, .icon_size = kIconSize, .icon = icon_pixels()});
  if (!window->audible()) std::fputs("tenwide: no sound device was found, so the game is silent\n", stderr);
  DesktopServices services;
  App app(*window, services.all(), launch);
  if (const auto& problem = app.context().preferences.problem()) {
    std::fprintf(stderr, "tenwide: %s; using the default settings\n", problem->c_str());
  }
  RemappedKeys remapped;
  while (!app.closed()) {
    for (const InputEvent& event : window->poll()) {
      app.handle(remapped.apply(event, app.context().preferences.settings.bindings), client::steady_now());
    }
    if (told_to_stop != 0) app.close();
    if (app.closed()) break;
    if (app.step(client::steady_now())) {
      window->show(app.picture());
    } else {
      wait_for_work(app);
    }
  }
}

int run(int argc, char** argv) {
  CLI::App app("Tenwide, a falling-block game: alone, against bots, or on a server with others.", "tenwide");
  app.set_version_flag("--version", "tenwide " TENWIDE_VERSION);
  app.footer(kExamples);
  LaunchOptions launch;
  add_options(app, launch);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) { told_to_stop = 1; });
  std::signal(SIGPIPE, SIG_IGN);
  play(launch);
  return 0;
}

}  // namespace
}  // namespace tenwide::ui

int main(int argc, char** argv) {
  try {
    return tenwide::ui::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tenwide: %s\n", error.what());
    return tenwide::ui::kFailed;
  }
}
