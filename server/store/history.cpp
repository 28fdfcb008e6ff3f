#include "server/store/history.hpp"

#include <algorithm>

#include "proto/protocol.pb.h"

namespace tenwide::store {
namespace {

pb::Profile::Outcome outcome_of_seat(const pb::Replay& replay, int seat) {
  const auto is_first = [](const pb::ReplaySeat& one) { return one.standing().place() == 1; };
  if (replay.seats_size() == 1) return pb::Profile::OUTCOME_SOLO;
  if (std::ranges::all_of(replay.seats(), is_first)) return pb::Profile::OUTCOME_DRAWN;
  return is_first(replay.seats(seat)) ? pb::Profile::OUTCOME_WON : pb::Profile::OUTCOME_LOST;
}

void count_game(Database& database, RowId game, int change) {
  database.run(
      "INSERT INTO careers (player, mode, revision, unlisted, solo_games, matches, matches_won)"
      " SELECT player, mode, revision, unlisted, ?2 * count(*) FILTER (WHERE outcome = ?3),"
      "  ?2 * count(*) FILTER (WHERE outcome != ?3), ?2 * count(*) FILTER (WHERE outcome = ?4) FROM history"
      " WHERE game = ?1 GROUP BY player, mode, revision, unlisted"
      " ON CONFLICT (player, mode, revision, unlisted)"
      " DO UPDATE SET solo_games = careers.solo_games + excluded.solo_games,"
      " matches = careers.matches + excluded.matches,"
      " matches_won = careers.matches_won + excluded.matches_won",
      game, change, static_cast<int>(pb::Profile::OUTCOME_SOLO), static_cast<int>(pb::Profile::OUTCOME_WON));
}

}  // namespace

void add_to_history(Database& database, RowId game, const pb::Replay& replay, bool unlisted) {
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    database.run(
        "INSERT INTO history SELECT game, seat, player, mode, revision, ?, ? FROM seats"
        " JOIN games ON id = game WHERE game = ? AND seat = ? AND player IS NOT NULL",
        unlisted, static_cast<int>(outcome_of_seat(replay, seat)), game, seat);
  }
  count_game(database, game, 1);
}

void uncount_game(Database& database, RowId game) {
  count_game(database, game, -1);
}

void count_rated_meeting(Database& database, RowId game, int seat, double outcome, int change) {
  const bool won = outcome > 0.5;
  const bool lost = outcome < 0.5;
  database.run(
      "UPDATE careers SET wins = wins + ?, losses = losses + ?, draws = draws + ?"
      " WHERE (player, mode, revision, unlisted) ="
      " (SELECT player, mode, revision, unlisted FROM history WHERE game = ? AND seat = ?)",
      won ? change : 0, lost ? change : 0, won || lost ? 0 : change, game, seat);
}

}  // namespace tenwide::store
