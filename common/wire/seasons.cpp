#include "common/wire/seasons.hpp"

#include <algorithm>

#include "common/text/name.hpp"

namespace tenwide::wire {

std::string season_key(std::string_view typed) {
  const auto name = text::parse_name(typed);
  if (!name) return std::string(typed);
  return name->key == kAllTime ? "" : name->key;
}

const pb::Season* find_season(std::span<const pb::Season> seasons, std::string_view typed) {
  const std::string key = season_key(typed);
  if (key.empty()) return nullptr;
  const auto found = std::ranges::find_if(seasons, [&](const pb::Season& season) {
    return key == kCurrentSeason || season.name() == typed || season_key(season.name()) == key;
  });
  return found == seasons.end() ? nullptr : &*found;
}

std::string_view why_no_season(std::span<const pb::Season> seasons) {
  return seasons.empty() ? "this server has no seasons yet" : "this server has no season with that name";
}

}  // namespace tenwide::wire
