#include "server/store/tallies.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace tenwide::store {
namespace {

/// The schema's trigger counts games by their sort_key shifted right by each of these.
constexpr std::array kTallyShifts{0, 9, 18};
constexpr std::int64_t kTalliesInOne = 512;

}  // namespace

std::int64_t games_up_to(Database& database, const GameRanking& ranking, std::int64_t sort_key) {
  static const std::string sql = "SELECT " + std::string(kGamesUpToSql);
  return *database.number(sql.c_str(), ranking.mode, ranking.revision, ranking.bot, sort_key);
}

std::int64_t count_new_score(Database& database, const GameRanking& ranking, std::int64_t sort_key) {
  if (!database.shared()) return 0;
  database.uncounted_scores.push_back({ranking.mode, ranking.revision, ranking.bot, sort_key});
  return std::ranges::count_if(database.uncounted_scores, [&](const NewScore& score) {
    return score.sort_key <= sort_key && score.bot == ranking.bot && score.revision == ranking.revision &&
           score.mode == ranking.mode;
  });
}

std::int64_t set_scores_banned(Database& database, RowId player, bool banned) {
  if (database.shared()) {
    // All at once, since PostgreSQL takes ever longer to change one row again and again in a transaction.
    database.run(
        "INSERT INTO tallies SELECT mode, revision, bot, bits, sort_key >> bits, count(*) * ?3"
        " FROM scores, generate_series(0, 18, 9) bits WHERE player = ?1 AND banned != ?2"
        " GROUP BY 1, 2, 3, 4, 5 ON CONFLICT (mode, revision, bot, shift, bucket)"
        " DO UPDATE SET games = tallies.games + excluded.games",
        player, banned, banned ? -1 : 1);
    database.run(
        "DELETE FROM tallies USING scores, generate_series(0, 18, 9) bits WHERE player = ? AND games = 0"
        " AND (tallies.mode, tallies.revision, tallies.bot, shift, bucket) ="
        " (scores.mode, scores.revision, scores.bot, bits, sort_key >> bits)",
        player);
  }
  return database.change("UPDATE scores SET banned = ?1 WHERE player = ?2 AND banned != ?1", banned, player);
}

std::optional<PlaceInTies> place_at(Database& database, const GameRanking& ranking, std::int64_t offset) {
  std::int64_t first = std::numeric_limits<std::int64_t>::min();
  for (std::size_t level = kTallyShifts.size(); level-- > 0;) {
    Rows tallies = database.query(
        "SELECT bucket, games FROM tallies WHERE mode = ? AND revision = ? AND bot = ? AND shift = ?"
        " AND bucket >= ? ORDER BY bucket LIMIT ?",
        ranking.mode, ranking.revision, ranking.bot, kTallyShifts[level], first,
        level + 1 == kTallyShifts.size() ? offset + 1 : std::min(offset + 1, kTalliesInOne));
    for (;; offset -= tallies.integer(1)) {
      if (!tallies.next()) return std::nullopt;
      if (offset < tallies.integer(1)) break;
    }
    first = tallies.integer(0) << (level == 0 ? 0 : kTallyShifts[level] - kTallyShifts[level - 1]);
  }
  return PlaceInTies{first, offset};
}

}  // namespace tenwide::store
