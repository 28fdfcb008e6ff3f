#include "client/ui/screens/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "common/base/ascii.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/url.hpp"

namespace tenwide::ui {
namespace {

constexpr std::array kLinkKeys{LaunchKey::Name,     LaunchKey::Mode,  LaunchKey::Room,
                               LaunchKey::Game,     LaunchKey::Watch, LaunchKey::Code,
                               LaunchKey::Language, LaunchKey::Embed, LaunchKey::Profile};

std::string form_encoded(std::string_view bytes) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789*-._";
  std::string encoded;
  for (const char byte : bytes) {
    if (kPlain.find(ascii_lower(byte)) != std::string_view::npos) {
      encoded += byte;
    } else {
      encoded += byte == ' ' ? "+" : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

/// The values of the known keys, decoded and trimmed.
std::multimap<LaunchKey, std::string> fields_of(std::string_view fragment) {
  std::multimap<LaunchKey, std::string> fields;
  for (const auto& [spelling, value] : wire::fields_in(fragment)) {
    for (const LaunchKey key : kLinkKeys) {
      if (equal_ignoring_case(spelling, spelling_of(key))) fields.emplace(key, value);
    }
  }
  return fields;
}

/// Reads on after an error, so that the error is shown in the link's language. Returns the first.
std::optional<LinkError> read_fields(std::string_view fragment, LaunchOptions& launch) {
  constexpr std::size_t kMostShown = 40;
  std::optional<LinkError> first;
  const auto fields = fields_of(fragment);
  for (const auto& [key, value] : fields) {
    if (key == LaunchKey::Watch && value.empty()) launch.spectate = true;
    if (key == LaunchKey::Room && value.empty()) launch.lobby = true;
    const bool good = value.empty() || launch.set(key, value);
    if (first) continue;
    if (!good)
      first = {.key = key, .value = key == LaunchKey::Code ? "" : text::printable(value, kMostShown)};
    if (value != fields.lower_bound(key)->second) first = {.kind = LinkError::Kind::Repeated, .key = key};
  }
  return first;
}

std::optional<LinkError> check_whole_link(const LaunchOptions& launch) {
  if (const auto keys = launch.conflict())
    return LinkError{LinkError::Kind::Conflict, keys->first, keys->second};
  if (launch.code && !launch.code->one_time())
    return LinkError{LinkError::Kind::RecoveryCode, LaunchKey::Code};
  if (launch.embed && launch.watch.empty() && launch.game.empty() && launch.room.empty())
    return LinkError{LinkError::Kind::NothingToEmbed, LaunchKey::Embed};
  return std::nullopt;
}

}  // namespace

LaunchOptions parse_link(std::string_view fragment) {
  LaunchOptions launch{.from_link = true};
  auto error = read_fields(fragment, launch);
  if (!launch.room.empty() && (launch.embed || !launch.watch.empty())) launch.spectate = true;
  if (launch.mode || launch.watching()) launch.lobby = false;
  if (launch.embed) {
    launch.name.reset();
    launch.code.reset();
  }
  if (!error) error = check_whole_link(launch);
  if (!error) return launch;
  return {.language = launch.language, .embed = launch.embed, .from_link = true, .error = std::move(error)};
}

std::optional<LaunchOptions> parse_whole_link(std::string_view typed) {
  const auto link = wire::parse_server_link(typed);
  if (!link) return std::nullopt;
  LaunchOptions launch = link->fragment.empty() ? LaunchOptions{} : parse_link(link->fragment);
  launch.connect = link->address;
  launch.embed = false;
  return launch;
}

std::string fragment_of(const LaunchOptions& launch) {
  std::string fragment;
  const auto add = [&](LaunchKey key, std::string_view value, bool even_empty = false) {
    if (value.empty() && !even_empty) return;
    fragment += fmt::format("{}{}={}", fragment.empty() ? "" : "&", spelling_of(key), form_encoded(value));
  };
  if (launch.name) add(LaunchKey::Name, launch.name->shown);
  if (launch.mode) add(LaunchKey::Mode, rules::to_string(*launch.mode));
  add(LaunchKey::Room, launch.room, launch.lobby);
  add(LaunchKey::Game, launch.game);
  add(LaunchKey::Profile, launch.profile);
  add(LaunchKey::Watch, launch.watch, launch.spectate && launch.game.empty());
  if (launch.code && launch.code->one_time()) add(LaunchKey::Code, launch.code->text);
  if (launch.language) add(LaunchKey::Language, locale::tag_of(*launch.language));
  if (launch.embed) add(LaunchKey::Embed, "1");
  return fragment;
}

std::string play_url(const std::string& home_url, const LaunchOptions& launch) {
  const std::string fragment = fragment_of(launch);
  return home_url + "play" + (fragment.empty() ? "" : "#") + fragment;
}

}  // namespace tenwide::ui
