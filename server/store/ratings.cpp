#include "server/store/ratings.hpp"

#include <optional>

#include "server/store/glicko.hpp"
#include "server/store/retention.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {
namespace {

struct HeldRating {
  Rating rating;
  std::optional<RowId> latest_game;
};

HeldRating rating_of(Database& database, RowId player, std::string_view mode, std::int64_t revision) {
  Rows row = database.query(
      "SELECT rating, deviation, volatility, game FROM ratings WHERE player = ? AND mode = ? AND revision = "
      "?",
      player, mode, revision);
  if (!row.next()) return {};
  return {{row.real(0), row.real(1), row.real(2)},
          row.null(3) ? std::nullopt : std::optional(row.integer(3))};
}

double outcome_of(const pb::Standing& own, const pb::Standing& other) {
  if (own.place() == other.place()) return 0.5;
  return own.place() < other.place() ? 1 : 0;
}

Rows top_players(Database& database, const TopQuery& query) {
  const std::string_view mode = rules::name_of(query.mode);
  if (!query.player_key.empty()) {
    return database.query(
        "SELECT name, rating, game, player FROM players JOIN ratings ON player = id"
        " WHERE key = ? AND mode = ? AND revision = ? AND game IS NOT NULL AND NOT banned",
        query.player_key, mode, rules::kRulesRevision);
  }
  return database.query(
      "SELECT name, rating, game, player FROM ratings INDEXED BY top_ratings CROSS JOIN players ON id = "
      "player"
      " WHERE mode = ? AND revision = ? AND game IS NOT NULL AND NOT banned ORDER BY rating DESC, game LIMIT "
      "?",
      mode, rules::kRulesRevision, kTopSize);
}

}  // namespace

void rate_match(Database& database, RowId game, rules::Mode mode, const pb::Replay& replay,
                const std::array<RowId, 2>& players) {
  const std::string_view mode_name = rules::name_of(mode);
  const std::array before{rating_of(database, players[0], mode_name, replay.rules_revision()),
                          rating_of(database, players[1], mode_name, replay.rules_revision())};
  for (const int seat : {0, 1}) {
    const Bout bout{before[1 - seat].rating,
                    outcome_of(replay.seats(seat).standing(), replay.seats(1 - seat).standing())};
    const Rating after = rated_after(before[seat].rating, {&bout, 1});
    database.run("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", players[seat], mode_name,
                 replay.rules_revision(), after.rating, after.deviation, after.volatility, game);
    database.run("UPDATE seats SET rating_before = ?, rating_after = ? WHERE game = ? AND seat = ?",
                 before[seat].rating.rating, after.rating, game, seat);
    if (before[seat].latest_game) make_spare(database, *before[seat].latest_game);
  }
}

void unrate_match(Database& database, RowId game) {
  database.run(
      "UPDATE ratings SET rating = rating - (removed.rating_after - removed.rating_before), game = ("
      "  SELECT seats.game FROM seats INDEXED BY rated_seats JOIN games ON id = seats.game"
      "  JOIN replays ON replays.game = id WHERE player = ratings.player AND rating_after IS NOT NULL"
      "  AND id != ?1 AND mode = ratings.mode AND revision = ratings.revision ORDER BY seats.game DESC LIMIT "
      "1)"
      " FROM (SELECT * FROM seats JOIN games ON id = game WHERE game = ?1 AND rating_after IS NOT NULL) "
      "removed"
      " WHERE ratings.player = removed.player AND ratings.mode = removed.mode"
      " AND ratings.revision = removed.revision",
      game);
}

bool shown_with_a_rating(Database& database, RowId game) {
  return database
      .number("SELECT 1 FROM seats CROSS JOIN ratings USING (player, game) WHERE seats.game = ?", game)
      .has_value();
}

pb::Top top_ratings(Database& database, const TopQuery& query) {
  pb::Top top;
  if (query.view == pb::VIEW_BOTS && query.player_key.empty()) return top;
  for (Rows players = top_players(database, query); players.next();) {
    Rows row = database.query(
        "SELECT ?, bot, round(?), lines, time_ms, game_id, finished_at_ms FROM games JOIN seats ON game = id"
        " WHERE id = ? AND player = ?",
        players.bytes(0), players.real(1), players.integer(2), players.integer(3));
    if (row.next()) add_top_entry(top, row);
  }
  return top;
}

}  // namespace tenwide::store
