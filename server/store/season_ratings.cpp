#include "server/store/season_ratings.hpp"

#include "server/store/glicko.hpp"
#include "server/store/retention.hpp"

namespace tenwide::store {
namespace {

/// For a season in which the player had no rated match until one was approved, long after.
double rating_before_match(Database& database, const RatingMove& move) {
  Rows row = database.query(
      "SELECT rating_after FROM seats CROSS JOIN games"
      " WHERE id = game AND player = ? AND rating_after IS NOT NULL AND mode = ? AND revision = ?"
      " AND finished_at_ms < ? ORDER BY game DESC LIMIT 1",
      move.player, move.mode, move.revision, move.finished_at);
  return row.next() ? row.real(0) : Rating{}.rating;
}

/// Puts the player's latest rated match of the season that has a replay beside the rating.
void show_latest_match(Database& database, const RatingMove& move) {
  static const std::string let_go = sql_to_make_evictable(
      "SELECT game FROM season_ratings WHERE (player, mode, revision, season) = (?, ?, ?, ?)");
  database.run(let_go.c_str(), move.player, move.mode, move.revision, move.season);
  database.run(
      "UPDATE season_ratings SET game = (SELECT seats.game FROM seats INDEXED BY rated_seats CROSS JOIN games"
      "  CROSS JOIN replays WHERE games.id = seats.game AND replays.game = games.id AND seats.player = ?1"
      "  AND rating_after IS NOT NULL AND games.mode = ?2 AND games.revision = ?3"
      "  AND (SELECT max(seasons.id) FROM seasons WHERE started_at_ms <= finished_at_ms) = ?4"
      "  ORDER BY seats.game DESC LIMIT 1)"
      " WHERE (player, mode, revision, season) = (?1, ?2, ?3, ?4)",
      move.player, move.mode, move.revision, move.season);
}

}  // namespace

void move_season_ratings(Database& database, const RatingMove& move) {
  if (move.played_in_later_season) {
    if (move.season) {
      database.run(
          "INSERT INTO season_ratings SELECT player, mode, revision, ?4, ?5, provisional, NULL FROM ratings"
          " WHERE (player, mode, revision) = (?1, ?2, ?3) ON CONFLICT DO NOTHING",
          move.player, move.mode, move.revision, move.season, rating_before_match(database, move));
    }
    database.run(
        "UPDATE season_ratings SET rating = rating + ?"
        " WHERE (player, mode, revision) = (?, ?, ?) AND season >= ?",
        move.change, move.player, move.mode, move.revision, move.season.value_or(0));
  } else if (move.season) {
    database.run(
        "INSERT INTO season_ratings SELECT player, mode, revision, ?4, rating, provisional, NULL FROM ratings"
        " WHERE (player, mode, revision) = (?1, ?2, ?3) ON CONFLICT (player, mode, revision, season)"
        " DO UPDATE SET rating = excluded.rating, provisional = excluded.provisional",
        move.player, move.mode, move.revision, move.season);
  }
  if (move.season) show_latest_match(database, move);
}

Rows shown_with_a_season_rating(Database& database, RowId game) {
  return database.query(
      "SELECT 1 FROM seats CROSS JOIN season_ratings own WHERE seats.game = ?"
      " AND own.player = seats.player AND own.game = seats.game",
      game);
}

}  // namespace tenwide::store
