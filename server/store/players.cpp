#include "server/store/players.hpp"

#include <chrono>

namespace tenwide::store {
namespace {

Later<std::optional<Player>> first_player(Rows rows) {
  return [rows]() mutable -> std::optional<Player> {
    if (!rows.next()) return std::nullopt;
    return Player{.id = rows.integer(0),
                  .name = {.shown = rows.bytes(1), .key = rows.bytes(2)},
                  .secret_hash = rows.bytes(3),
                  .claimed = !rows.null(4),
                  .banned = rows.flag(5)};
  };
}

}  // namespace

std::optional<Player> player_by_key(Database& database, std::string_view key) {
  return first_player(database.query(
      "SELECT id, name, key, secret_sha256, claimed_at_ms, banned FROM players WHERE key = ?", key))();
}

Later<std::optional<Player>> ask_player_by_id(Database& database, RowId id) {
  return first_player(database.query(
      "SELECT id, name, key, secret_sha256, claimed_at_ms, banned FROM players WHERE id = ?", id));
}

std::vector<RowId> players_in_good_standing(Database& database, const PlayerKeys& keys) {
  std::vector<RowId> ids;
  for (const std::string& key : keys) {
    const auto player = player_by_key(database, key);
    if (player && player->claimed && !player->banned) ids.push_back(player->id);
  }
  return ids;
}

Later<std::optional<Player>> ask_holder_at(Database& database, std::string_view key, std::int64_t time) {
  // The latest to claim it by then. If a change of the clock leaves none, the latest of all.
  return first_player(
      database.query("SELECT id, name, key, secret_sha256, claimed_at_ms, banned FROM players"
                     " WHERE claimed_at_ms IS NOT NULL AND id IN (SELECT id FROM players WHERE key = ?1"
                     " UNION ALL SELECT player FROM released_names WHERE key = ?1)"
                     " ORDER BY claimed_at_ms > ?2, id DESC LIMIT 1",
                     key, time));
}

std::int64_t present_time() {
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count();
}

}  // namespace tenwide::store
