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
  Rows seats =
      database.query("SELECT player, mode, revision, unlisted, outcome FROM history WHERE game = ?", game);
  while (seats.next()) {
    const bool solo = seats.integer(4) == pb::Profile::OUTCOME_SOLO;
    const bool won = seats.integer(4) == pb::Profile::OUTCOME_WON;
    database.run(
        "INSERT INTO careers (player, mode, revision, unlisted, solo_games, matches, matches_won)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, mode, revision, unlisted) DO UPDATE"
        " SET solo_games = careers.solo_games + excluded.solo_games,"
        " matches = careers.matches + excluded.matches,"
        " matches_won = careers.matches_won + excluded.matches_won",
        seats.integer(0), seats.bytes(1), seats.integer(2), seats.integer(3), solo ? change : 0,
        solo ? 0 : change, won ? change : 0);
  }
}

}  // namespace

void add_to_history(Database& database, RowId game, const pb::Replay& replay, bool unlisted) {
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    database.run(
        "INSERT INTO history SELECT game, seat, player, mode, revision, ?, ? FROM seats JOIN games ON id = "
        "game"
        " WHERE game = ? AND seat = ? AND player IS NOT NULL",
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
