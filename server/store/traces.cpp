#include "server/store/traces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace tenwide::store {
namespace {

/// When a name was the player's.
struct Tenure {
  std::string key;
  std::int64_t from = 0;
  std::int64_t until = std::numeric_limits<std::int64_t>::max();
};

std::vector<Tenure> tenures_of(Database& database, const Player& player, bool whoever_had_it) {
  const std::int64_t claimed =
      database.number("SELECT claimed_at_ms FROM players WHERE id = ?", player.id).value_or(0);
  std::vector<Tenure> tenures{{player.name.key, whoever_had_it ? 0 : claimed}};
  Rows former = database.query(
      "SELECT key, (SELECT min(claimed_at_ms) FROM players WHERE id > own.player AND (players.key = own.key"
      " OR id IN (SELECT player FROM released_names WHERE key = own.key))) FROM released_names own WHERE "
      "player = ?",
      player.id);
  while (former.next()) {
    Tenure& tenure = tenures.emplace_back(Tenure{former.bytes(0), claimed});
    if (!former.null(1)) tenure.until = former.integer(1);
  }
  return tenures;
}

/// Of a game that has no other seat, or none with a player. It may have been removed.
bool is_solo_game_of(Database& database, const std::string& game_id, RowId player) {
  Rows row = database.query(
      "SELECT min(player), max(player) FROM (SELECT player FROM games JOIN seats ON game = id WHERE game_id "
      "= ?1"
      " UNION ALL SELECT player FROM removed_games JOIN removed_seats ON game = id WHERE game_id = ?1) "
      "seated",
      game_id);
  return row.next() && row.integer(0) == player && row.integer(1) == player;
}

}  // namespace

Player known_player(Database& database, const text::Name& name) {
  if (auto player = player_by_key(database, name.key)) return *std::move(player);
  const std::vector<std::string> retired = earlier_holders(database, name.key);
  throw StoreError(StoreFault::Missing,
                   fmt::format("nobody has the name {}{}{}", name.shown,
                               retired.empty() ? "" : "; it was released, and its games stand under ",
                               fmt::join(retired, ", ")));
}

std::vector<std::string> earlier_holders(Database& database, const std::string& key) {
  std::vector<std::string> names;
  Rows rows = database.query(
      "SELECT name FROM released_names JOIN players ON id = player WHERE released_names.key = ? ORDER BY id",
      key);
  while (rows.next()) names.push_back(rows.bytes(0));
  return names;
}

LogTraces log_traces(Database& database, const Player& player, bool whoever_had_it) {
  const std::vector<Tenure> tenures = tenures_of(database, player, whoever_had_it);
  LogTraces traces;
  // The subject of these is a number or a season's name, which a player's name may look like.
  Rows rows = database.query(
      "SELECT id, at_ms, subject, actor, command NOT IN ('erase', 'invite', 'uninvite', 'dismiss', 'season')"
      " FROM amendments ORDER BY id");
  const auto is_theirs = [&](const std::string& typed) {
    const auto name = text::parse_name(typed);
    return std::ranges::any_of(tenures, [&](const Tenure& tenure) {
      return (typed == tenure.key || (name && name->key == tenure.key)) && rows.integer(1) >= tenure.from &&
             rows.integer(1) < tenure.until;
    });
  };
  while (rows.next()) {
    const std::string subject = rows.bytes(2);
    if (rows.integer(4) != 0 && (is_theirs(subject) || is_solo_game_of(database, subject, player.id)))
      traces.about.push_back(rows.integer(0));
    if (is_theirs(rows.bytes(3))) traces.by.push_back(rows.integer(0));
  }
  return traces;
}

std::vector<RowId> reports_about(Database& database, RowId player) {
  std::vector<RowId> reports;
  Rows rows = database.query(
      "SELECT id, player, game_id FROM reports WHERE player = ? OR player IS NULL ORDER BY id", player);
  while (rows.next()) {
    if (!rows.null(1) || is_solo_game_of(database, rows.bytes(2), player)) reports.push_back(rows.integer(0));
  }
  return reports;
}

}  // namespace tenwide::store
