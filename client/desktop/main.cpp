#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "client/desktop/desktop_services.hpp"
#include "client/desktop/window.hpp"
#include "client/native/network.hpp"
#include "client/ui/paint/logo.hpp"
#include "client/ui/screens/app.hpp"
#include "client/ui/screens/menu_keys.hpp"
#include "common/modes/catalogue.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

constexpr const char* kExamples = R"(Examples:
  tenwide                                      the title screen, on a server of its own
  tenwide --mode sprint                        straight into a game
  tenwide --connect example.org --name Ada     play on a dedicated server
  tenwide --connect example.org --watch Ada    follow a player from game to game
  tenwide --connect example.org --room Lunch   join a room, ready to play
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

void add_options(CLI::App& app, LaunchOptions& launch) {
  const auto shown_name = [](std::string_view typed) {
    const auto name = text::parse_name(typed);
    return name ? std::optional(name->shown) : std::nullopt;
  };
  add_parsed(app, "--connect", "ADDRESS", "The server; without it, one on this computer alone",
             std::string(wire::kAddressRule), launch.connect, wire::parse_address);
  add_parsed(app, "--name", "NAME", "The name to play under", std::string(text::kNameRule), launch.name,
             text::parse_name);
  const std::string own_keys = modes::keys_of(modes::built_in().current(), "or");
  auto* mode = add_parsed(
      app, "--mode", "MODE",
      "Start a game: " + own_keys + ", or another of the server's modes. sprint@1 names one revision",
      "a mode is " + own_keys, launch.mode, rules::parse_mode_id);
  auto* watch = add_parsed(app, "--watch", "NAME", "Follow a player", std::string(text::kNameRule),
                           launch.watch, shown_name);
  auto* room = add_parsed(app, "--room", "NAME", "Join a room and be ready; a new one plays --mode",
                          std::string(text::kNameRule), launch.room, shown_name);
  auto* replay = app.add_option("--replay", launch.replay, "Watch a replay file")->type_name("FILE");
  add_parsed(app, "--keys", "LAYOUT", "standard or original", "a layout is standard or original", launch.keys,
             client::layout_from_name);
  add_parsed(app, "--lang", "LANGUAGE", "en, zh-Hant or zh-Hans", "a language is en, zh-Hant or zh-Hans",
             launch.language, locale::language_from_tag);
  app.add_flag("--require-trusted", launch.require_trusted,
               "Refuse a server whose certificate this system does not trust");
  watch->excludes(mode, room);
  replay->excludes(mode, room, watch);
  app.final_callback([&launch] {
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
