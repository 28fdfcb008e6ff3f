#include "server/store/retention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "server/store/act.hpp"
#include "server/store/flags.hpp"
#include "server/store/ratings.hpp"
#include "server/store/replays.hpp"
#include "server/store/reports.hpp"
#include "server/store/scores.hpp"
#include "server/store/season_ratings.hpp"
#include "server/store/season_scores.hpp"

namespace tenwide::store {
namespace {

constexpr std::int64_t kMostDropsForOneResult = 64;

/// How far over its budget each thing is.
struct Excess {
  std::int64_t replay_bytes = 0;
  std::int64_t results = 0;
  bool meetings = false;
};

Excess excess_of(Database& database, const Retention& retention, const NewResults& results) {
  Rows totals =
      database.query("SELECT spare_bytes, old_results, (SELECT min(at_ms) FROM meetings) <= ? FROM totals",
                     results.finished_at - kMsPerDay);
  if (!totals.next()) return {};
  return {totals.integer(0) - (retention.replay_mib << 20), totals.integer(1) - retention.old_results,
          totals.flag(2)};
}

/// Each has a row if it holds the game's replay.
using Holders = std::array<Rows, 6>;

Holders holders_of(Database& database, RowId game) {
  return {is_among_best(database, game),       is_among_season_best(database, game),
          shown_with_a_rating(database, game), shown_with_a_season_rating(database, game),
          held_for_review(database, game),     has_open_report(database, game)};
}

/// Returns how many games it looked at.
std::int64_t drop_replays(Database& database, Excess& excess, std::int64_t most) {
  std::vector<std::pair<RowId, Holders>> oldest;
  Rows spare = database.query("SELECT game, bytes FROM spare_replays ORDER BY game LIMIT ?", most);
  for (; excess.replay_bytes > 0 && spare.next(); excess.replay_bytes -= spare.integer(1))
    oldest.emplace_back(spare.integer(0), holders_of(database, spare.integer(0)));
  for (auto& [game, holders] : oldest) {
    database.run("DELETE FROM spare_replays WHERE game = ?", game);
    if (std::ranges::any_of(holders, &Rows::next)) continue;
    database.run("DELETE FROM replays WHERE game = ?", game);
    database.run("UPDATE scores SET replayable = FALSE WHERE game = ?", game);
    // Another node may have made it evictable again just as its replay was dropped.
    database.run("INSERT INTO old_results VALUES (?) ON CONFLICT DO NOTHING", game);
    ++excess.results;
  }
  return std::ssize(oldest);
}

}  // namespace

std::string sql_to_make_evictable(std::string_view game) {
  return fmt::format(
      "INSERT INTO spare_replays SELECT game, {} FROM replays WHERE game = ({}) ON CONFLICT DO NOTHING",
      kReplaySizeSql, game);
}

void make_evictable(Database& database, RowId game) {
  static const std::string sql = sql_to_make_evictable("?");
  database.run(sql.c_str(), game);
}

bool needs_trimming(Database& database, const Retention& retention, const NewResults& results) {
  const Excess excess = excess_of(database, retention, results);
  return excess.replay_bytes > 0 || excess.results > 0 || excess.meetings;
}

void trim(Database& database, const Retention& retention, const NewResults& results) {
  if (!database.try_lock_retention()) return;
  Excess excess = excess_of(database, retention, results);
  const std::int64_t most = kMostDropsForOneResult * results.count;
  // Usually one goes for each that came, so the first page is enough.
  const std::int64_t page = 2 * results.count + 2;
  for (std::int64_t seen = 0; excess.replay_bytes > 0 && seen < most; seen += page) {
    if (drop_replays(database, excess, std::min(page, most - seen)) == 0) break;
  }
  if (excess.results > 0) {
    database.run("DELETE FROM games WHERE id IN (SELECT game FROM old_results ORDER BY game LIMIT ?)",
                 std::min(excess.results, most));
  }
  if (excess.meetings) database.run("DELETE FROM meetings WHERE at_ms <= ?", results.finished_at - kMsPerDay);
}

}  // namespace tenwide::store
