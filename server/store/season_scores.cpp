#include "server/store/season_scores.hpp"

#include <algorithm>

#include "server/store/retention.hpp"

namespace tenwide::store {
namespace {

std::vector<RowId> kept_for_season(Database& database, const PlayerRanking& ranking, int most) {
  if (!ranking.season) return {};
  const SeasonList list{*ranking.season, {ranking.mode, ranking.revision, ranking.bot}, true};
  std::vector<RowId> games;
  for (const RankedGame& one : season_bests_of(database, list, {&ranking.player, 1}, most))
    games.push_back(one.game);
  return games;
}

/// As many as are left before the end of the list.
std::int64_t rows_left(std::int64_t offset, std::int64_t most) {
  return std::clamp<std::int64_t>(kLastSeasonRank - offset, 0, most);
}

}  // namespace

void update_season_bests(Database& database, const PlayerRanking& ranking) {
  const std::vector<RowId> games = kept_for_season(database, ranking, kBestGamesKept + 1);
  for (std::size_t at = 0; at < std::min<std::size_t>(games.size(), 2); ++at)
    database.run("UPDATE scores SET season_best = ?1 WHERE game = ?2 AND season_best != ?1", at == 0,
                 games[at]);
  if (games.size() > kBestGamesKept) make_evictable(database, games.back());
}

bool is_among_season_best(Database& database, const PlayerRanking& ranking, RowId game) {
  return std::ranges::count(kept_for_season(database, ranking, kBestGamesKept), game) > 0;
}

std::vector<RowId> season_games_from(Database& database, const SeasonList& list, std::int64_t offset,
                                     std::int64_t most) {
  const auto& [mode, revision, bot] = list.ranking;
  return first_column(database.query(
      "SELECT game FROM scores INDEXED BY season_games WHERE season = ? AND mode = ? AND revision = ? AND "
      "bot = ?"
      " AND banned = 0 AND replayable >= ? ORDER BY sort_key, finished_at_ms, game LIMIT ? OFFSET ?",
      list.season, mode, revision, bot, list.with_replays_only, rows_left(offset, most), offset));
}

std::vector<RowId> season_players_from(Database& database, const SeasonList& list, std::int64_t offset,
                                       std::int64_t most) {
  return first_column(database.query(
      "SELECT game FROM scores INDEXED BY season_players WHERE season = ? AND mode = ? AND revision = ? AND "
      "bot = 0"
      " AND banned = 0 AND season_best = 1 ORDER BY sort_key, finished_at_ms, game LIMIT ? OFFSET ?",
      list.season, list.ranking.mode, list.ranking.revision, rows_left(offset, most), offset));
}

std::vector<RankedGame> season_bests_of(Database& database, const SeasonList& list,
                                        std::span<const RowId> players, std::int64_t most) {
  const auto& [mode, revision, bot] = list.ranking;
  std::vector<RankedGame> games;
  for (const RowId player : players) {
    for (const bool replayable : {true, false}) {
      if (!replayable && list.with_replays_only) continue;
      Rows rows = database.query(
          "SELECT sort_key, finished_at_ms, game FROM scores INDEXED BY own_season_games WHERE player = ? "
          "AND season = ?"
          " AND mode = ? AND revision = ? AND bot = ? AND replayable = ? ORDER BY sort_key, finished_at_ms, "
          "game LIMIT ?",
          player, list.season, mode, revision, bot, replayable, most);
      while (rows.next()) games.push_back({rows.integer(0), rows.integer(1), rows.integer(2)});
    }
  }
  std::ranges::sort(games);
  games.resize(std::min(std::ssize(games), most));
  return games;
}

std::int64_t season_rank(Database& database, const SeasonList& list, pb::View view, const RankedGame& game) {
  const auto& [mode, revision, bot] = list.ranking;
  const auto ahead = database.number(
      view == pb::VIEW_PLAYERS
          ? "SELECT count(*) FROM (SELECT 1 FROM scores INDEXED BY season_players WHERE season = ? AND mode "
            "= ?"
            " AND revision = ? AND bot = ? AND banned = 0 AND season_best = 1"
            " AND (sort_key, finished_at_ms, game) < (?, ?, ?) LIMIT ?) ahead"
          : "SELECT count(*) FROM (SELECT 1 FROM scores INDEXED BY season_games WHERE season = ? AND mode = ?"
            " AND revision = ? AND bot = ? AND banned = 0 AND (sort_key, finished_at_ms, game) < (?, ?, ?) "
            "LIMIT ?) ahead",
      list.season, mode, revision, bot, game.sort_key, game.finished_at, game.game, kLastSeasonRank);
  return *ahead < kLastSeasonRank ? *ahead + 1 : 0;
}

}  // namespace tenwide::store
