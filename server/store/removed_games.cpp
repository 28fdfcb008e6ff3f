#include "server/store/removed_games.hpp"

#include "common/replay/playback.hpp"
#include "server/store/expiry.hpp"
#include "server/store/flags.hpp"
#include "server/store/history.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/replays.hpp"
#include "server/store/results.hpp"
#include "server/store/retention.hpp"
#include "server/store/scores.hpp"
#include "server/store/seasons.hpp"

namespace tenwide::store {
namespace {

void keep_for_restoring(Database& database, RowId game, std::int64_t now) {
  const auto file = stored_replay(database, game);
  database.run("DELETE FROM removed_games WHERE game_id = (SELECT game_id FROM games WHERE id = ?)", game);
  database.run(
      "INSERT INTO removed_games SELECT id, game_id, mode, revision, finished_at_ms, practice,"
      " EXISTS (SELECT 1 FROM history WHERE game = id AND unlisted),"
      " (SELECT count(*) FROM scores WHERE game = id), ?, ? FROM games WHERE id = ?",
      now, file ? std::optional(Blob{*file}) : std::nullopt, game);
  database.run(
      "INSERT INTO removed_seats SELECT game, seat, seats.player, name, bot, place, ending, lines, score,"
      " attack, pieces, time_ms, rating_before, rating_after, reason, approved, gave_up, provisional"
      " FROM seats LEFT JOIN flags USING (game, seat) LEFT JOIN rating_terms USING (game, seat)"
      " WHERE game = ?",
      game);
}

void put_back_rows(Database& database, RowId game) {
  database.run(
      "INSERT INTO games SELECT id, game_id, mode, revision, finished_at_ms, practice FROM removed_games"
      " WHERE id = ?",
      game);
  database.run(
      "INSERT INTO seats SELECT game, seat, player, name, bot, place, ending, lines, score, attack, pieces,"
      " time_ms, rating_before, rating_after FROM removed_seats WHERE game = ?",
      game);
  database.run(
      "INSERT INTO flags SELECT game, seat, player, flag, approved FROM removed_seats"
      " WHERE game = ? AND flag IS NOT NULL",
      game);
  database.run(
      "INSERT INTO rating_terms SELECT game, seat, gave_up, provisional FROM removed_seats"
      " WHERE game = ? AND gave_up IS NOT NULL",
      game);
  Rows kept = database.query("SELECT file FROM removed_games WHERE id = ?", game);
  if (kept.next() && !kept.null(0)) {
    store_replay(database, game, kept.bytes(0));
    make_evictable(database, game);
  } else {
    database.run("INSERT INTO old_results VALUES (?)", game);
  }
}

void put_back_score(Database& database, RowId game, const pb::Replay& replay) {
  const auto owner = database.number(
      "SELECT player FROM removed_games JOIN seats ON game = id WHERE id = ? AND ranked = 1", game);
  const auto player = owner ? player_by_id(database, *owner) : std::nullopt;
  const auto ruleset = replay::ruleset_of(replay);
  if (!player || !ruleset) return;
  enter_score(database, game, **ruleset, replay, *player, is_flagged(database, game),
              season_at(database, replay.finished_at_ms()).number(), replay_size(database, game).has_value());
}

}  // namespace

void remove_game(Database& database, RowId game, std::int64_t now) {
  keep_for_restoring(database, game, now);
  const auto ranking = ranking_of(database, game);
  unrate_match(database, game);
  uncount_game(database, game);
  database.run("DELETE FROM games WHERE id = ?", game);
  if (ranking) update_best_games(database, *ranking);
}

std::optional<RowId> removed_game(Database& database, const std::string& game_id, std::int64_t now) {
  return database.number("SELECT id FROM removed_games WHERE game_id = ? AND removed_at_ms > ?", game_id,
                         now - kRemovalKeptMs);
}

bool played_in_removed(Database& database, RowId game, RowId player) {
  return database.number("SELECT 1 FROM removed_seats WHERE game = ? AND player = ?", game, player)
      .has_value();
}

void restore_game(Database& database, RowId game) {
  put_back_rows(database, game);
  const pb::Replay replay = standings_of(database, game);
  add_to_history(database, game, replay,
                 database.number("SELECT unlisted FROM removed_games WHERE id = ?", game) == 1);
  put_back_score(database, game, replay);
  rate_match_as_before(database, game);
  database.run("DELETE FROM removed_games WHERE id = ?", game);
}

}  // namespace tenwide::store
