#include "server/store/admin.hpp"

#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/codes.hpp"
#include "server/store/history.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/scores.hpp"
#include "server/store/secrets.hpp"

namespace tenwide::store {
namespace {

BanChange set_banned(Database& database, const Player& player, bool banned) {
  database.run("UPDATE players SET banned = ? WHERE id = ?", banned, player.id);
  const int games =
      database.run("UPDATE scores SET banned = ?1 WHERE player = ?2 AND banned != ?1", banned, player.id);
  return {player.name.shown, player.banned != banned, player.claimed, games};
}

/// The first of Ada~1, Ada~2 and so on that is free, with as much of the name as the rules allow.
text::Name retired_name(Database& database, const text::Name& name) {
  std::u32string stem = text::decode(name.shown).value_or(U"");
  for (int number = 1;;) {
    const auto retired = text::parse_name(fmt::format("{}~{}", text::encode(stem), number));
    if (!retired && !stem.empty()) {
      stem.pop_back();
    } else if (retired && !player_by_key(database, retired->key)) {
      return *retired;
    } else {
      ++number;
    }
  }
}

}  // namespace

void remove_game(const std::filesystem::path& folder, const std::string& game_id) {
  apply_admin_change(folder, "remove-game", game_id, [&](Database& database) {
    const RowId game = finished_game(database, game_id);
    const auto ranking = ranking_of(database, game);
    unrate_match(database, game);
    uncount_game(database, game);
    database.run("DELETE FROM games WHERE id = ?", game);
    if (ranking) update_best_games(database, *ranking);
  });
}

BanChange ban(const std::filesystem::path& folder, const text::Name& name) {
  BanChange change;
  apply_admin_change(folder, "ban", name.key, [&](Database& database) {
    database.run("INSERT OR IGNORE INTO players (key, name) VALUES (?, ?)", name.key, name.shown);
    change = set_banned(database, *player_by_key(database, name.key), true);
  });
  return change;
}

BanChange unban(const std::filesystem::path& folder, const text::Name& name) {
  BanChange change;
  apply_admin_change(folder, "unban", name.key, [&](Database& database) {
    const auto player = player_by_key(database, name.key);
    if (!player)
      throw StoreError(StoreFault::Missing,
                       fmt::format("the name {} is neither claimed nor banned", name.shown));
    change = set_banned(database, *player, false);
    if (!player->claimed) database.run("DELETE FROM players WHERE id = ?", player->id);
  });
  return change;
}

Release release(const std::filesystem::path& folder, const text::Name& name) {
  Release released;
  apply_admin_change(folder, "release", name.key, [&](Database& database) {
    const auto player = player_by_key(database, name.key);
    if (!player || player->secret_hash.empty()) {
      throw StoreError(StoreFault::Missing, fmt::format("nobody holds the name {}", name.shown));
    }
    const text::Name retired = retired_name(database, player->name);
    database.run("UPDATE players SET key = ?, name = ?, secret_sha256 = NULL WHERE id = ?", retired.key,
                 retired.shown, player->id);
    drop_added_devices(database, player->id);
    drop_codes(database, player->id);
    database.run("INSERT OR IGNORE INTO released_names VALUES (?, ?)", name.key, player->id);
    released = {player->name.shown, retired.shown, player->banned};
  });
  return released;
}

}  // namespace tenwide::store
