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

Json outcome_json(pb::Profile::Outcome outcome) {
  switch (outcome) {
    case pb::Profile::OUTCOME_WON: return "won";
    case pb::Profile::OUTCOME_LOST: return "lost";
    case pb::Profile::OUTCOME_DRAWN: return "drawn";
    default: return nullptr;
  }
}

Json past_games_json(const pb::Profile& profile) {
  Json rows = Json::array();
  for (const pb::Profile::Game& game : profile.games()) {
    const pb::Standing& own = game.standing();
    rows.push_back({{"game_id", game.game_id()},
                    {"mode", game.mode_id().key()},
                    {"revision", game.mode_id().revision()},
                    {"score", own.score()},
                    {"lines", own.lines()},
                    {"time_ms", own.time_ms()},
                    {"finished_at", text::iso_time(game.finished_at_ms())},
                    {"pieces", own.pieces()},
                    {"attack", own.attack()},
                    {"ending", ending_name(own.ending())},
                    {"place", own.place()},
                    {"players", game.seats()},
                    {"outcome", outcome_json(game.outcome())},
                    {"opponent", game.opponent().empty() ? Json() : Json(game.opponent())},
                    {"opponent_bot", game.opponent_bot()},
                    {"rating_change", game.has_rating_change() ? Json(game.rating_change()) : Json()},
                    {"bot", own.bot()},
                    {"practice", game.practice()},
                    {"flagged", game.flagged()},
                    {"replay", !game.replay_gone()}});
  }
  return rows;
}

Json best_json(const pb::Best& best) {
  if (best.game_id().empty()) return nullptr;
  return {{"value", best.value()},
          {"game_id", best.game_id()},
          {"finished_at", text::iso_time(best.finished_at_ms())},
          {"bot", best.bot()},
          {"replay", !best.replay_gone()}};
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
                    {"provisional", entry.provisional()},
                    {"replay", !entry.replay_gone()}});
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

std::string to_json(const pb::Profile& profile) {
  Json modes = Json::array();
  for (const pb::Profile::Summary& summary : profile.summaries()) {
    modes.push_back({{"mode", summary.mode_id().key()},
                     {"revision", summary.mode_id().revision()},
                     {"solo_games", summary.solo_games()},
                     {"matches", summary.matches()},
                     {"matches_won", summary.matches_won()},
                     {"best", best_json(summary.best())},
                     {"rating", summary.has_rating() ? Json(summary.rating()) : Json()},
                     {"provisional", summary.provisional()},
                     {"rank", summary.rank() > 0 ? Json(summary.rank()) : Json()},
                     {"wins", summary.wins()},
                     {"losses", summary.losses()},
                     {"draws", summary.draws()},
                     {"chart", std::vector(summary.chart().begin(), summary.chart().end())}});
  }
  return dumped({{"name", profile.name()},
                 {"modes", modes},
                 {"games", past_games_json(profile)},
                 {"older", profile.older() > 0 ? Json(profile.older()) : Json()}});
}

std::string history_json(const pb::Profile& profile) {
  return dumped(past_games_json(profile));
}

std::string_view ending_name(pb::Ending ending) {
  switch (ending) {
    case pb::ENDING_TOPPED_OUT: return "topped_out";
    case pb::ENDING_GOAL: return "goal";
    case pb::ENDING_RESIGNED: return "resigned";
    case pb::ENDING_SURVIVED: return "survived";
    default: return "";
  }
}

std::optional<pb::View> view_from_name(std::string_view name) {
  if (equal_ignoring_case(name, "games")) return pb::VIEW_GAMES;
  if (equal_ignoring_case(name, "players")) return pb::VIEW_PLAYERS;
  if (equal_ignoring_case(name, "bots")) return pb::VIEW_BOTS;
  return std::nullopt;
}

}  // namespace tenwide::wire
