#include "server/store/bests.hpp"

#include <algorithm>

#include "server/store/players.hpp"
#include "server/store/rating_lists.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {
namespace {

std::optional<std::int64_t> eighth_value(Database& database, const GameRanking& ranking) {
  const auto sort_key = database.number(
      "SELECT sort_key FROM scores WHERE mode = ? AND revision = ? AND bot = ? AND replayable AND NOT banned"
      " ORDER BY sort_key LIMIT 1 OFFSET ?",
      ranking.mode, ranking.revision, ranking.bot, kTopSize - 1);
  return sort_key ? std::optional(value_of_sort_key(*sort_key)) : std::nullopt;
}

}  // namespace

std::vector<RankedGame> best_games_of(Database& database, std::span<const RowId> players,
                                      const GameRanking& ranking, std::int64_t most, RowId before) {
  std::vector<RankedGame> games;
  for (const RowId player : players) {
    for (const bool replayable : {true, false}) {
      // `before` is left to the loop: in the query it would draw the planner to the index by date.
      Rows rows = database.query(
          "SELECT sort_key, finished_at_ms, game FROM scores WHERE player = ? AND mode = ? AND revision = ?"
          " AND bot = ? AND replayable = ? ORDER BY sort_key, finished_at_ms, game",
          player, ranking.mode, ranking.revision, ranking.bot, replayable);
      for (const auto end = std::ssize(games) + most; std::ssize(games) < end && rows.next();) {
        if (rows.integer(2) < before) games.push_back({rows.integer(0), rows.integer(1), rows.integer(2)});
      }
    }
  }
  std::ranges::sort(games);
  games.resize(std::min(std::ssize(games), most));
  return games;
}

std::optional<RankedGame> best_game_of(Database& database, std::span<const RowId> players,
                                       const GameRanking& ranking, RowId before) {
  const std::vector<RankedGame> games = best_games_of(database, players, ranking, 1, before);
  return games.empty() ? std::nullopt : std::optional(games.front());
}

std::int64_t rank_of_game(Database& database, const GameRanking& ranking, const RankedGame& game) {
  const auto earlier_ties = database.number(
      "SELECT (SELECT count(*) FROM scores WHERE mode = ?1 AND revision = ?2 AND bot = ?3 AND replayable"
      "  AND NOT banned AND sort_key = ?4 AND (finished_at_ms, game) < (?5, ?6))"
      " + (SELECT count(*) FROM scores WHERE mode = ?1 AND revision = ?2 AND bot = ?3 AND NOT replayable"
      "  AND NOT banned AND sort_key = ?4 AND (finished_at_ms, game) < (?5, ?6))",
      ranking.mode, ranking.revision, ranking.bot, game.sort_key, game.finished_at, game.game);
  return games_up_to(database, ranking, game.sort_key - 1) + *earlier_ties + 1;
}

pb::Best describe_best(Database& database, const GameRanking& ranking,
                       const std::optional<RankedGame>& game) {
  pb::Best best;
  best.mutable_mode_id()->set_key(ranking.mode);
  best.mutable_mode_id()->set_revision(ranking.revision);
  if (!game) return best;
  Rows row = database.query(
      "SELECT game_id, EXISTS (SELECT 1 FROM replays WHERE game = games.id) FROM games WHERE id = ?",
      game->game);
  if (!row.next()) return best;
  best.set_game_id(row.bytes(0));
  best.set_value(value_of_sort_key(game->sort_key));
  best.set_finished_at_ms(game->finished_at);
  best.set_replay_gone(row.integer(1) == 0);
  best.set_bot(ranking.bot);
  return best;
}

pb::Best find_best(Database& database, const FindBest& request) {
  const GameRanking ranking{request.mode.key, request.mode.revision, request.bot};
  return describe_best(database, ranking,
                       best_game_of(database, players_in_good_standing(database, request.player), ranking));
}

void add_comparisons(Database& database, Recorded& result, const std::vector<std::string>& other_keys) {
  Rows row = database.query(
      "SELECT id, mode, revision, bot, player FROM games JOIN seats ON game = id WHERE game_id = ?"
      " AND seat = 0",
      result.game_id);
  if (!row.next()) return;
  GameRanking ranking{row.bytes(1), row.integer(2), row.integer(3) != 0};
  if (!result.ratings.empty()) result.eighth_value = eighth_rating(database, ranking.mode, ranking.revision);
  if (result.keys.size() != 1 || row.null(4)) return;

  std::vector<RowId> players = players_in_good_standing(database, other_keys);
  players.push_back(row.integer(4));
  if (const auto best = best_game_of(database, players, ranking, row.integer(0)))
    result.previous_best = describe_best(database, ranking, best);
  if (result.flags.front() != pb::FLAG_NONE) ranking.bot = true;
  result.eighth_value = eighth_value(database, ranking);
}

}  // namespace tenwide::store
