#include "server/store/retention.hpp"

#include "server/store/flags.hpp"
#include "server/store/ratings.hpp"
#include "server/store/replays.hpp"
#include "server/store/reports.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {
namespace {

constexpr int kMostDropsAtOnce = 64;

bool drop_a_replay(Database& database, std::int64_t most_mib) {
  const auto game = database.number(
      "SELECT (SELECT min(game) FROM spare_replays) FROM totals WHERE spare_bytes > ? * 1048576", most_mib);
  if (!game) return false;
  database.run("DELETE FROM spare_replays WHERE game = ?", *game);
  if (is_among_best(database, *game) || shown_with_a_rating(database, *game) ||
      held_for_review(database, *game) || has_open_report(database, *game))
    return true;
  database.run("DELETE FROM replays WHERE game = ?", *game);
  database.run("UPDATE scores SET replayable = 0 WHERE game = ?", *game);
  database.run("INSERT INTO old_results VALUES (?)", *game);
  return true;
}

bool drop_a_result(Database& database, std::int64_t most) {
  const auto game =
      database.number("SELECT (SELECT min(game) FROM old_results) FROM totals WHERE old_results > ?", most);
  return game && database.run("DELETE FROM games WHERE id = ?", *game) > 0;
}

}  // namespace

void make_evictable(Database& database, RowId game) {
  if (const auto bytes = replay_size(database, game))
    database.run("INSERT OR IGNORE INTO spare_replays VALUES (?, ?)", game, *bytes);
}

void trim(Database& database, const Retention& retention) {
  for (int drops = 0; drops < kMostDropsAtOnce; ++drops) {
    const bool replay = drop_a_replay(database, retention.replay_mib);
    const bool result = drop_a_result(database, retention.old_results);
    if (!replay && !result) break;
  }
}

}  // namespace tenwide::store
