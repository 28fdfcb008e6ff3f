#include "server/web/api_json.hpp"

#include <nlohmann/json.hpp>

#include "common/text/format.hpp"
#include "common/wire/json.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::web {
namespace {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json phase_json(pb::Phase phase) {
  if (phase == pb::PHASE_PLAYING) return "playing";
  return phase == pb::PHASE_COUNTDOWN ? "countdown" : "waiting";
}

Json state_json(const store::GameSummary& game) {
  if (game.finished_at_ms) return "finished";
  return game.paused ? "paused" : "playing";
}

}  // namespace

std::string server_json(const hall::HallStatus& status, bool browser_game) {
  return json_text({{"name", status.server_name},
                    {"version", TENWIDE_VERSION},
                    {"browser_game", browser_game},
                    {"motd", status.motd},
                    {"announcement", status.announcement ? Json(*status.announcement) : Json()},
                    {"draining", status.draining},
                    {"private", status.is_private}});
}

std::string seasons_json(std::span<const pb::Season> seasons) {
  Json rows = Json::array();
  for (const pb::Season& season : seasons) {
    rows.push_back(
        {{"name", season.name()},
         {"started_at", text::iso_time(season.started_at_ms())},
         {"ended_at", season.ended_at_ms() == 0 ? Json() : Json(text::iso_time(season.ended_at_ms()))}});
  }
  return json_text(rows);
}

std::string rooms_json(const pb::Rooms& rooms) {
  Json rows = Json::array();
  for (const pb::Rooms::Entry& room : rooms.entries()) {
    const rules::ModeId mode = wire::read_mode(room).value();
    rows.push_back({{"name", room.name()},
                    {"mode", mode.key},
                    {"revision", mode.revision},
                    {"players", room.players()},
                    {"capacity", room.capacity()},
                    {"phase", phase_json(room.phase())},
                    {"quick", room.quick()}});
  }
  return json_text(rows);
}

std::string game_json(const store::GameSummary& game) {
  Json players = Json::array();
  for (const pb::Standing& player : game.result.standings()) {
    players.push_back(
        {{"name", player.name()},
         {"bot", player.bot()},
         {"place", game.finished_at_ms ? Json(player.place()) : Json()},
         {"ending", player.ending() == pb::ENDING_NONE ? Json() : Json(wire::ending_name(player.ending()))},
         {"lines", player.lines()},
         {"score", player.score()},
         {"attack", player.attack()},
         {"pieces", player.pieces()},
         {"time_ms", player.time_ms()}});
  }
  return json_text(
      {{"game_id", game.result.game_id()},
       {"mode", game.mode.key},
       {"revision", game.mode.revision},
       {"state", state_json(game)},
       {"room", game.room.empty() ? Json() : Json(game.room)},
       {"practice", game.practice},
       {"watchers", game.watchers},
       {"finished_at", game.finished_at_ms ? Json(text::iso_time(*game.finished_at_ms)) : Json()},
       {"replay", game.has_replay},
       {"players", players}});
}

}  // namespace tenwide::web
