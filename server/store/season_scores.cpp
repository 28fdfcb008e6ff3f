#include "server/store/season_scores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/retention.hpp"

namespace tenwide::store {
namespace {

/// A player's game that has ?6 better ones before it in a season.
constexpr std::string_view kOwnSeasonGameAtSql =
    "SELECT game FROM scores INDEXED BY own_season_games"
    " WHERE player = ?1 AND mode = ?2 AND revision = ?3 AND bot = ?4 AND season = ?5 AND replayable = TRUE"
    " ORDER BY sort_key, finished_at_ms, game LIMIT 1 OFFSET ?6";

/// As many as are left before the end of the list.
std::int64_t rows_left(std::int64_t offset, std::int64_t most) {
  return std::clamp<std::int64_t>(kLastSeasonRank - offset, 0, most);
}

}  // namespace

void update_season_bests(Database& database, const PlayerRanking& ranking) {
  static const std::string mark = fmt::format(
      "UPDATE scores SET season_best = ?7 WHERE season_best != ?7 AND game = ({})", kOwnSeasonGameAtSql);
  static const std::string let_go = sql_to_make_evictable(kOwnSeasonGameAtSql);
  const auto& [player, mode, revision, bot, season] = ranking;
  if (!season) return;
  for (const int at : {0, 1}) database.run(mark.c_str(), player, mode, revision, bot, season, at, 1 - at);
  database.run(let_go.c_str(), player, mode, revision, bot, season, kBestGamesKept);
}

Rows is_among_season_best(Database& database, RowId game) {
  return database.query(
      "SELECT 1 FROM scores own WHERE game = ? AND game IN (SELECT game"
      " FROM scores INDEXED BY own_season_games"
      " WHERE player = own.player AND season = own.season AND mode = own.mode AND revision = own.revision"
      " AND bot = own.bot AND replayable = TRUE ORDER BY sort_key, finished_at_ms, game LIMIT ?)",
      game, kBestGamesKept);
}

std::vector<RowId> season_games_from(Database& database, const SeasonList& list, std::int64_t offset,
                                     std::int64_t most) {
  const auto& [mode, revision, bot] = list.ranking;
  return first_column(database.query(
      "SELECT game FROM scores INDEXED BY season_games"
      " WHERE season = ? AND mode = ? AND revision = ? AND bot = ? AND banned = FALSE AND replayable >= ?"
      " ORDER BY sort_key, finished_at_ms, game LIMIT ? OFFSET ?",
      list.season, mode, revision, bot, list.with_replays_only, rows_left(offset, most), offset));
}

std::vector<RowId> season_players_from(Database& database, const SeasonList& list, std::int64_t offset,
                                       std::int64_t most) {
  return first_column(
      database.query("SELECT game FROM scores INDEXED BY season_players"
                     " WHERE season = ? AND mode = ? AND revision = ? AND bot = FALSE AND banned = FALSE"
                     " AND season_best = 1 ORDER BY sort_key, finished_at_ms, game LIMIT ? OFFSET ?",
                     list.season, list.ranking.mode, list.ranking.revision, rows_left(offset, most), offset));
}

std::vector<RankedGame> season_bests_of(Database& database, const SeasonList& list,
                                        std::span<const RowId> players, std::int64_t most) {
  const auto& [mode, revision, bot] = list.ranking;
  std::vector<Rows> lists;
  for (const RowId player : players) {
    for (const bool replayable : {true, false}) {
      if (!replayable && list.with_replays_only) continue;
      lists.push_back(database.query(
          "SELECT sort_key, finished_at_ms, game FROM scores INDEXED BY own_season_games"
          " WHERE player = ? AND season = ? AND mode = ? AND revision = ? AND bot = ? AND replayable = ?"
          " ORDER BY sort_key, finished_at_ms, game LIMIT ?",
          player, list.season, mode, revision, bot, replayable, most));
    }
  }
  return best_of(std::move(lists), most);
}

std::int64_t season_rank(Database& database, const SeasonList& list, pb::View view, const RankedGame& game) {
  const auto& [mode, revision, bot] = list.ranking;
  const auto ahead = database.number(
      view == pb::VIEW_PLAYERS
          ? "SELECT count(*) FROM (SELECT 1 FROM scores INDEXED BY season_players"
            " WHERE season = ? AND mode = ? AND revision = ? AND bot = ? AND banned = FALSE"
            " AND season_best = 1 AND (sort_key, finished_at_ms, game) < (?, ?, ?) LIMIT ?) ahead"
          : "SELECT count(*) FROM (SELECT 1 FROM scores INDEXED BY season_games"
            " WHERE season = ? AND mode = ? AND revision = ? AND bot = ? AND banned = FALSE AND (sort_key,"
            " finished_at_ms, game) < (?, ?, ?) LIMIT ?) ahead",
      list.season, mode, revision, bot, game.sort_key, game.finished_at, game.game, kLastSeasonRank);
  return *ahead < kLastSeasonRank ? *ahead + 1 : 0;
}

}  // namespace tenwide::store
