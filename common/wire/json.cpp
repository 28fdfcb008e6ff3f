#include "common/wire/json.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "common/base/ascii.hpp"
#include "common/text/format.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::wire {
namespace {

using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json names_of(const std::vector<rules::Statistic>& statistics) {
  // In the order of the enum.
  constexpr std::array kNames{"lines", "score", "level", "time", "speed", "time_left", "rows_left", "rating"};
  Json names = Json::array();
  for (const rules::Statistic statistic : statistics)
    names.push_back(kNames.at(static_cast<std::size_t>(statistic)));
  return names;
}

}  // namespace

std::string to_json(const pb::Top& top) {
  Json rows = Json::array();
  for (const pb::Top::Entry& entry : top.entries()) {
    rows.push_back({{"rank", entry.rank()},
                    {"name", entry.name()},
                    {"score", entry.score()},
                    {"lines", entry.lines()},
                    {"time_ms", entry.time_ms()},
                    {"game_id", entry.game_id()},
                    {"finished_at", text::iso_time(entry.finished_at_ms())},
                    {"bot", entry.bot()},
                    {"flagged", entry.flagged()},
                    {"provisional", entry.provisional()}});
  }
  return dumped(rows);
}

std::string to_json(const pb::Games& games) {
  Json rows = Json::array();
  for (const pb::Games::Entry& entry : games.entries()) {
    rows.push_back({{"game_id", entry.game_id()},
                    {"name", entry.name()},
                    {"mode", read_mode(entry).value().key},
                    {"lines", entry.lines()},
                    {"bot", entry.bot()},
                    {"paused", entry.paused()},
                    {"watchers", entry.watchers()},
                    {"room", entry.room().empty() ? Json() : Json(entry.room())}});
  }
  return dumped(rows);
}

std::string to_json(const modes::Catalogue& catalogue) {
  Json rows = Json::array();
  for (const rules::SharedRuleset& ruleset : catalogue.all()) {
    Json actions = Json::array();
    for (const rules::Action action : rules::kActions) {
      if (ruleset->allows(action)) actions.push_back(name_of(action));
    }
    rows.push_back({{"mode", ruleset->id.key},
                    {"revision", ruleset->id.revision},
                    {"current", !catalogue.superseded(*ruleset)},
                    {"title", ruleset->title.english},
                    {"summary", ruleset->summary.english},
                    {"ranked_by", name_of(ruleset->ranking)},
                    {"rooms", ruleset->playable_in_rooms()},
                    {"pausable", ruleset->pausable},
                    {"actions", actions},
                    {"titles", ruleset->title.translations},
                    {"summaries", ruleset->summary.translations},
                    {"columns", names_of(ruleset->columns)},
                    {"lines_per_level", ruleset->levels.lines},
                    {"ms_per_level", ruleset->levels.time}});
  }
  return dumped(rows);
}

std::optional<pb::View> view_from_name(std::string_view name) {
  if (equal_ignoring_case(name, "games")) return pb::VIEW_GAMES;
  if (equal_ignoring_case(name, "players")) return pb::VIEW_PLAYERS;
  if (equal_ignoring_case(name, "bots")) return pb::VIEW_BOTS;
  return std::nullopt;
}

}  // namespace tenwide::wire
