#include "server/store/season_ratings.hpp"

#include <limits>

#include "server/store/glicko.hpp"
#include "server/store/retention.hpp"
#include "server/store/seasons.hpp"

namespace tenwide::store {
namespace {

/// For a season in which the player had no rated match until one was approved, long after.
double rating_before_match(Database& database, const RatingMove& move) {
  Rows row = database.query(
      "SELECT rating_after FROM seats CROSS JOIN games WHERE id = game AND player = ? AND rating_after IS "
      "NOT NULL"
      " AND mode = ? AND revision = ? AND finished_at_ms < ? ORDER BY game DESC LIMIT 1",
      move.player, move.mode, move.revision, move.finished_at);
  return row.next() ? row.real(0) : Rating{}.rating;
}

/// Puts the player's latest rated match of the season that has a replay beside the rating.
void show_latest_match(Database& database, RowId season, const RatingMove& move) {
  const auto shown_before =
      database.number("SELECT game FROM season_ratings WHERE (player, mode, revision, season) = (?, ?, ?, ?)",
                      move.player, move.mode, move.revision, season);
  const auto start = database.number("SELECT started_at_ms FROM seasons WHERE id = ?", season);
  const auto end =
      database.number("SELECT started_at_ms FROM seasons WHERE id > ? ORDER BY id LIMIT 1", season);
  const auto shown_next = database.number(
      "SELECT seats.game FROM seats INDEXED BY rated_seats CROSS JOIN games CROSS JOIN replays"
      " WHERE id = seats.game AND replays.game = id AND player = ? AND rating_after IS NOT NULL AND mode = ?"
      " AND revision = ? AND finished_at_ms >= ? AND finished_at_ms < ? ORDER BY seats.game DESC LIMIT 1",
      move.player, move.mode, move.revision, start, end.value_or(std::numeric_limits<std::int64_t>::max()));
  database.run("UPDATE season_ratings SET game = ? WHERE (player, mode, revision, season) = (?, ?, ?, ?)",
               shown_next, move.player, move.mode, move.revision, season);
  if (shown_before && shown_before != shown_next) make_evictable(database, *shown_before);
}

}  // namespace

void move_season_ratings(Database& database, const RatingMove& move) {
  const auto season = season_at(database, move.finished_at);
  const bool played_since =
      database
          .number("SELECT 1 FROM season_ratings WHERE (player, mode, revision) = (?, ?, ?) AND season > ?",
                  move.player, move.mode, move.revision, season.value_or(0))
          .has_value();
  if (played_since) {
    if (season) {
      database.run("INSERT INTO season_ratings VALUES (?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING",
                   move.player, move.mode, move.revision, season, rating_before_match(database, move),
                   move.provisional);
    }
    database.run(
        "UPDATE season_ratings SET rating = rating + ? WHERE (player, mode, revision) = (?, ?, ?) AND season "
        ">= ?",
        move.after - move.before, move.player, move.mode, move.revision, season.value_or(0));
  } else if (season) {
    database.run(
        "INSERT INTO season_ratings VALUES (?, ?, ?, ?, ?, ?, NULL) ON CONFLICT (player, mode, revision, "
        "season)"
        " DO UPDATE SET rating = excluded.rating, provisional = excluded.provisional",
        move.player, move.mode, move.revision, season, move.after, move.provisional);
  }
  if (season) show_latest_match(database, *season, move);
}

bool shown_with_a_season_rating(Database& database, RowId game) {
  return database
      .number(
          "SELECT 1 FROM seats CROSS JOIN season_ratings own WHERE seats.game = ?"
          " AND own.player = seats.player AND own.game = seats.game",
          game)
      .has_value();
}

}  // namespace tenwide::store
