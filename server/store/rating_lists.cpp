#include "server/store/rating_lists.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "server/store/scores.hpp"
#include "server/store/seasons.hpp"

namespace tenwide::store {
namespace {

Rows rating_by_key(Database& database, const std::string& key, const rules::ModeId& mode,
                   std::optional<RowId> season) {
  if (season) {
    return database.query(
        "SELECT name, rating, game, player, provisional FROM players JOIN season_ratings ON player = id"
        " WHERE key = ? AND mode = ? AND revision = ? AND season = ? AND game IS NOT NULL AND banned = FALSE",
        key, mode.key, mode.revision, season);
  }
  return database.query(
      "SELECT name, rating, game, player, provisional FROM players JOIN ratings ON player = id"
      " WHERE key = ? AND mode = ? AND revision = ? AND game IS NOT NULL AND NOT banned",
      key, mode.key, mode.revision);
}

/// The same columns.
Rows top_players(Database& database, const rules::ModeId& mode, std::optional<RowId> season,
                 std::int64_t offset, std::int64_t most) {
  if (season) {
    return database.query(
        "SELECT name, rating, game, player, provisional"
        " FROM season_ratings INDEXED BY top_season_ratings CROSS JOIN players"
        " WHERE id = player AND season = ? AND mode = ? AND revision = ? AND game IS NOT NULL"
        " AND banned = FALSE ORDER BY provisional, rating DESC, game LIMIT ? OFFSET ?",
        season, mode.key, mode.revision, most, offset);
  }
  return database.query(
      "SELECT name, rating, game, player, provisional FROM ratings INDEXED BY top_ratings CROSS JOIN players"
      " WHERE id = player AND mode = ? AND revision = ? AND game IS NOT NULL AND NOT banned"
      " ORDER BY provisional, rating DESC, game LIMIT ? OFFSET ?",
      mode.key, mode.revision, most, offset);
}

/// Where a row of `top_players` stands among all ratings. The two players of one match may tie.
std::int64_t rank_of_rating(Database& database, const rules::ModeId& mode, std::optional<RowId> season,
                            const Rows& own) {
  if (season) {
    return 1 + *database.number(
                   "SELECT count(*) FROM season_ratings INDEXED BY top_season_ratings CROSS JOIN players"
                   " WHERE id = player AND season = ? AND mode = ? AND revision = ? AND game IS NOT NULL"
                   " AND banned = FALSE AND (provisional, -rating, game) < (?, ?, ?)",
                   season, mode.key, mode.revision, own.flag(4), -own.real(1), own.integer(2));
  }
  const auto ahead = database.number(
      "SELECT count(*) FROM ratings INDEXED BY top_ratings CROSS JOIN players WHERE id = player"
      " AND mode = ?1 AND revision = ?2 AND game IS NOT NULL AND NOT banned AND provisional <= ?3"
      " AND (provisional < ?3 OR rating > ?4 OR (rating = ?4 AND game < ?5))",
      mode.key, mode.revision, own.flag(4), own.real(1), own.integer(2));
  return 1 + *ahead;
}

}  // namespace

pb::Top top_ratings(Database& database, const TopQuery& query, std::int64_t offset, std::int64_t most) {
  const rules::ModeId& mode = query.ruleset->id;
  const auto season = season_of(database, query);
  const bool of_one = !query.player_key.empty();
  pb::Top top;
  top.set_offset(offset);
  if (of_one ? offset > 0 : query.view == pb::VIEW_BOTS) return top;
  // Each is a row of the list, and that of the match beside it.
  std::vector<std::pair<Rows, Rows>> entries;
  for (Rows players = of_one ? rating_by_key(database, query.player_key, mode, season)
                             : top_players(database, mode, season, offset, most);
       players.next();) {
    entries.emplace_back(players,
                         database.query("SELECT ?, bot, ?, lines, time_ms, game_id, finished_at_ms FROM games"
                                        " JOIN seats ON game = id WHERE id = ? AND player = ?",
                                        players.bytes(0), std::lround(players.real(1)), players.integer(2),
                                        players.integer(3)));
  }
  for (auto& [player, row] : entries) {
    if (!row.next()) continue;
    pb::Top::Entry& entry = add_top_entry(top, row);
    entry.set_provisional(player.flag(4));
    if (of_one) entry.set_rank(rank_of_rating(database, mode, season, player));
  }
  return top;
}

std::optional<RankedRating> ranked_rating(Database& database, const std::string& key,
                                          const rules::ModeId& mode, std::optional<RowId> season) {
  Rows own = rating_by_key(database, key, mode, season);
  if (!own.next()) return std::nullopt;
  return RankedRating{std::lround(own.real(1)), own.integer(4) != 0,
                      rank_of_rating(database, mode, season, own)};
}

Later<std::optional<std::int64_t>> eighth_rating(Database& database, const std::string& mode,
                                                 std::int64_t revision) {
  Rows row =
      top_players(database, {mode, static_cast<std::uint32_t>(revision)}, std::nullopt, kTopSize - 1, 1);
  return [row]() mutable {
    return row.next() ? std::optional<std::int64_t>(std::lround(row.real(1))) : std::nullopt;
  };
}

}  // namespace tenwide::store
