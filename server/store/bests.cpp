#include "server/store/bests.hpp"

#include <algorithm>

#include "server/store/players.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {

Later<std::optional<std::int64_t>> eighth_value(Database& database, const GameRanking& ranking) {
  Rows row = database.query(
      "SELECT sort_key FROM scores WHERE mode = ? AND revision = ? AND bot = ? AND replayable AND NOT banned"
      " ORDER BY sort_key LIMIT 1 OFFSET ?",
      ranking.mode, ranking.revision, ranking.bot, kTopSize - 1);
  return [row]() mutable {
    return row.next() ? std::optional(value_of_sort_key(row.integer(0))) : std::nullopt;
  };
}

Later<std::vector<RankedGame>> best_games_of(Database& database, std::span<const RowId> players,
                                             const GameRanking& ranking, std::int64_t most, RowId before) {
  std::vector<Rows> lists;
  for (const RowId player : players) {
    for (const bool replayable : {true, false}) {
      // The plus keeps the planner from the index by date.
      lists.push_back(database.query(
          "SELECT sort_key, finished_at_ms, game FROM scores WHERE player = ? AND mode = ? AND revision = ?"
          " AND bot = ? AND replayable = ? AND +game < ? ORDER BY sort_key, finished_at_ms, game LIMIT ?",
          player, ranking.mode, ranking.revision, ranking.bot, replayable, before, most));
    }
  }
  return [lists, most] { return best_of(lists, most); };
}

std::vector<RankedGame> best_of(std::vector<Rows> lists, std::int64_t most) {
  std::vector<RankedGame> games;
  for (Rows& rows : lists) {
    while (rows.next()) games.push_back({rows.integer(0), rows.integer(1), rows.integer(2)});
  }
  std::ranges::sort(games);
  games.resize(std::min(std::ssize(games), most));
  return games;
}

std::optional<RankedGame> best_game_of(Database& database, std::span<const RowId> players,
                                       const GameRanking& ranking) {
  const std::vector<RankedGame> games = best_games_of(database, players, ranking, 1)();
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

Later<pb::Best> describe_best(Database& database, const GameRanking& ranking,
                              const std::optional<RankedGame>& game) {
  pb::Best best;
  best.mutable_mode_id()->set_key(ranking.mode);
  best.mutable_mode_id()->set_revision(ranking.revision);
  if (!game) return [best] { return best; };
  Rows row = database.query(
      "SELECT game_id, EXISTS (SELECT 1 FROM replays WHERE game = games.id) FROM games WHERE id = ?",
      game->game);
  return [best, row, game = *game, bot = ranking.bot]() mutable {
    if (!row.next()) return best;
    best.set_game_id(row.bytes(0));
    best.set_value(value_of_sort_key(game.sort_key));
    best.set_finished_at_ms(game.finished_at);
    best.set_replay_gone(!row.flag(1));
    best.set_bot(bot);
    return best;
  };
}

pb::Best find_best(Database& database, const FindBest& request) {
  const GameRanking ranking{request.mode.key, request.mode.revision, request.bot};
  return describe_best(database, ranking,
                       best_game_of(database, players_in_good_standing(database, request.player), ranking))();
}

}  // namespace tenwide::store
