#include "client/ui/screens/launch_options.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "common/base/ascii.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/values.hpp"

namespace tenwide::ui {
namespace {

std::optional<std::string> parse_shown_name(std::string_view typed) {
  const auto name = text::parse_name(typed);
  return name ? std::optional(name->shown) : std::nullopt;
}

std::optional<std::string> parse_game_id(std::string typed) {
  std::ranges::transform(typed, typed.begin(), ascii_lower);
  return wire::is_game_id(typed) ? std::optional(typed) : std::nullopt;
}

std::optional<bool> parse_switch(std::string_view typed) {
  return typed == "0" || typed == "1" ? std::optional(typed == "1") : std::nullopt;
}

template <typename Option, typename Value>
bool assign_if_parsed(Option& option, const std::optional<Value>& parsed) {
  if (parsed) option = Value(*parsed);
  return parsed.has_value();
}

}  // namespace

std::string_view spelling_of(LaunchKey key) {
  constexpr std::array kSpellings{"name", "mode", "room",  "game",   "watch",
                                  "code", "lang", "embed", "profile"};
  return kSpellings[static_cast<std::size_t>(key)];
}

bool LaunchOptions::set(LaunchKey key, std::string_view typed) {
  const std::string value = text::trimmed(typed);
  switch (key) {
    case LaunchKey::Name: return assign_if_parsed(name, text::parse_name(value));
    case LaunchKey::Mode: return assign_if_parsed(mode, rules::parse_mode_id(value));
    case LaunchKey::Room: return assign_if_parsed(room, parse_shown_name(value));
    case LaunchKey::Game: return assign_if_parsed(game, parse_game_id(value));
    case LaunchKey::Watch: return assign_if_parsed(watch, parse_shown_name(value));
    case LaunchKey::Profile: return assign_if_parsed(profile, parse_shown_name(value));
    case LaunchKey::Code: return assign_if_parsed(code, text::parse_code(value));
    case LaunchKey::Language: return assign_if_parsed(language, locale::language_from_tag(value));
    case LaunchKey::Embed: return assign_if_parsed(embed, parse_switch(value));
  }
  return false;
}

std::optional<std::pair<LaunchKey, LaunchKey>> LaunchOptions::conflict() const {
  if (mode && watching())
    return std::pair(LaunchKey::Mode, game.empty() ? LaunchKey::Watch : LaunchKey::Game);
  if (!room.empty() && !game.empty()) return std::pair(LaunchKey::Room, LaunchKey::Game);
  if (profile.empty()) return std::nullopt;
  if (mode || !room.empty()) return std::pair(LaunchKey::Profile, mode ? LaunchKey::Mode : LaunchKey::Room);
  if (watching()) return std::pair(LaunchKey::Profile, game.empty() ? LaunchKey::Watch : LaunchKey::Game);
  return std::nullopt;
}

}  // namespace tenwide::ui
