#include "server/store/ratings.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "common/replay/bot_detection.hpp"
#include "server/store/glicko.hpp"
#include "server/store/history.hpp"
#include "server/store/retention.hpp"
#include "server/store/season_ratings.hpp"

namespace tenwide::store {
namespace {

/// Whoever is out with fewer pieces has given up.
constexpr int kPiecesOfARealMatch = 10;
constexpr int kOpponentsToSettle = 3;
/// More than settle a rating, so that it stays settled when an operator takes matches back.
constexpr int kOpponentsKept = 16;
constexpr std::int64_t kDayMs = std::int64_t{24} * 60 * 60 * 1000;
/// After so many halvings a match counts for nothing that shows.
constexpr int kMostRepeatsCounted = 32;

struct Side {
  RowId player = 0;  ///< 0 once they are erased.
  std::int64_t place = 0;
  bool gave_up = false;
  std::optional<double> change;  ///< Once the match is rated.
};

struct EnteredMatch {
  RowId game = 0;
  std::string mode;
  std::int64_t revision = 0;
  std::int64_t finished_at = 0;
  std::array<Side, 2> sides;

  [[nodiscard]] bool rated() const { return sides[0].change.has_value(); }
  [[nodiscard]] bool forfeited() const { return sides[0].gave_up || sides[1].gave_up; }
  [[nodiscard]] bool has_both_players() const { return low_player() != 0; }
  [[nodiscard]] bool counts_as_meeting() const { return has_both_players() && !forfeited(); }
  [[nodiscard]] RowId low_player() const { return std::min(sides[0].player, sides[1].player); }
  [[nodiscard]] RowId high_player() const { return std::max(sides[0].player, sides[1].player); }
};

std::optional<EnteredMatch> entered_match(Database& database, RowId game) {
  Rows rows = database.query(
      "SELECT mode, revision, finished_at_ms, player, place, gave_up, rating_after - rating_before"
      " FROM rating_terms JOIN seats USING (game, seat) JOIN games ON id = game WHERE game = ? ORDER BY seat",
      game);
  EnteredMatch match{.game = game};
  for (Side& side : match.sides) {
    if (!rows.next()) return std::nullopt;
    match.mode = rows.bytes(0);
    match.revision = rows.integer(1);
    match.finished_at = rows.integer(2);
    side = {rows.integer(3), rows.integer(4), rows.integer(5) != 0,
            rows.null(6) ? std::nullopt : std::optional(rows.real(6))};
  }
  return match;
}

Rating rating_of(Database& database, const EnteredMatch& match, RowId player) {
  Rows row = database.query(
      "SELECT rating, deviation, volatility FROM ratings WHERE (player, mode, revision) = (?, ?, ?)", player,
      match.mode, match.revision);
  return row.next() ? Rating{row.real(0), row.real(1), row.real(2)} : Rating{};
}

/// Stores it beside the player's latest rated match that has a replay. Returns whether it is provisional.
bool set_rating(Database& database, const EnteredMatch& match, RowId player, const Rating& rating) {
  const bool provisional =
      *database.number("SELECT count(*) FROM opponents WHERE (player, mode, revision) = (?, ?, ?)", player,
                       match.mode, match.revision) < kOpponentsToSettle;
  const auto shown_before =
      database.number("SELECT game FROM ratings WHERE (player, mode, revision) = (?, ?, ?)", player,
                      match.mode, match.revision);
  const auto shown_next = database.number(
      "SELECT seats.game FROM seats INDEXED BY rated_seats CROSS JOIN games ON id = seats.game"
      " CROSS JOIN replays ON replays.game = id WHERE player = ? AND rating_after IS NOT NULL AND mode = ?"
      " AND revision = ? ORDER BY seats.game DESC LIMIT 1",
      player, match.mode, match.revision);
  move_season_ratings(database, {player, match.mode, match.revision, match.finished_at,
                                 rating_of(database, match, player).rating, rating.rating, provisional});
  database.run("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", player, match.mode, match.revision,
               rating.rating, rating.deviation, rating.volatility, shown_next, provisional);
  if (shown_before && shown_before != shown_next) make_evictable(database, *shown_before);
  return provisional;
}

void add_opponent(Database& database, const EnteredMatch& match, RowId player, RowId opponent) {
  if (database.run("UPDATE opponents SET matches = matches + 1 WHERE (player, mode, revision, opponent) ="
                   " (?, ?, ?, ?)",
                   player, match.mode, match.revision, opponent) > 0) {
    return;
  }
  database.run(
      "INSERT INTO opponents SELECT ?1, ?2, ?3, ?4, 1"
      " WHERE (SELECT count(*) FROM opponents WHERE (player, mode, revision) = (?1, ?2, ?3)) < ?5",
      player, match.mode, match.revision, opponent, kOpponentsKept);
}

void subtract_opponent(Database& database, const EnteredMatch& match, RowId player, RowId opponent) {
  database.run(
      "UPDATE opponents SET matches = matches - 1 WHERE (player, mode, revision, opponent) = (?, ?, ?, ?)",
      player, match.mode, match.revision, opponent);
  database.run("DELETE FROM opponents WHERE player = ? AND matches = 0", player);
}

/// Notes that the pair has met. Returns 1, halved for each of their other rated matches within a day.
double weigh_meeting(Database& database, const EnteredMatch& match) {
  database.run("DELETE FROM meetings WHERE at_ms <= ?", match.finished_at - kDayMs);
  const auto repeats = database.number(
      "SELECT count(*) FROM (SELECT 1 FROM meetings WHERE low_player = ? AND high_player = ? AND at_ms < ?"
      " LIMIT ?)",
      match.low_player(), match.high_player(), match.finished_at + kDayMs, kMostRepeatsCounted);
  database.run("INSERT INTO meetings VALUES (?, ?, ?, ?)", match.low_player(), match.high_player(),
               match.finished_at, match.game);
  return std::ldexp(1.0, -static_cast<int>(*repeats));
}

double outcome_of(const Side& own, const Side& other) {
  if (own.gave_up || own.place > other.place) return 0;
  return own.place == other.place ? 0.5 : 1;
}

Rating weighted(const Rating& before, const Rating& after, double weight) {
  return {std::lerp(before.rating, after.rating, weight),
          std::lerp(before.deviation, after.deviation, weight),
          std::lerp(before.volatility, after.volatility, weight)};
}

}  // namespace

std::optional<int> shown_rating(Database& database, RowId player, const rules::ModeId& mode) {
  Rows row = database.query("SELECT rating FROM ratings WHERE (player, mode, revision) = (?, ?, ?)", player,
                            mode.key, mode.revision);
  return row.next() ? std::optional(static_cast<int>(std::lround(row.real(0)))) : std::nullopt;
}

void enter_match(Database& database, RowId game, const pb::Replay& replay,
                 std::span<const std::string> earlier_games) {
  for (const int seat : {0, 1}) {
    std::int64_t earlier_pieces = 0;
    for (const std::string& earlier : earlier_games) {
      earlier_pieces +=
          database
              .number("SELECT pieces FROM games JOIN seats ON game = id WHERE game_id = ? AND seat = ?",
                      earlier, seat)
              .value_or(0);
    }
    const pb::Standing& own = replay.seats(seat).standing();
    // The board of a player whose link has dropped plays on, and may top out before it is resigned.
    const bool out = own.ending() == pb::ENDING_RESIGNED || own.ending() == pb::ENDING_TOPPED_OUT;
    const bool gave_up = out && own.place() >= replay.seats(1 - seat).standing().place() &&
                         earlier_pieces + replay::pieces_played(replay, seat) < kPiecesOfARealMatch;
    database.run("INSERT INTO rating_terms VALUES (?, ?, ?, 0)", game, seat, gave_up);
  }
}

bool rate_match(Database& database, RowId game) {
  const auto match = entered_match(database, game);
  if (!match || match->rated() || !match->has_both_players()) return false;
  const double weight = weigh_meeting(database, *match);
  const std::array before{rating_of(database, *match, match->sides[0].player),
                          rating_of(database, *match, match->sides[1].player)};
  for (const int seat : {0, 1}) {
    const Side& own = match->sides[seat];
    const Side& other = match->sides[1 - seat];
    const RatedGame rated_game{before[1 - seat], outcome_of(own, other)};
    const Rating after = weighted(before[seat], rated_after(before[seat], {&rated_game, 1}),
                                  other.gave_up && !own.gave_up ? 0 : weight);
    database.run("UPDATE seats SET rating_before = ?, rating_after = ? WHERE game = ? AND seat = ?",
                 before[seat].rating, after.rating, game, seat);
    count_rated_meeting(database, game, seat, outcome_of(own, other), 1);
    if (!match->forfeited()) add_opponent(database, *match, own.player, other.player);
    database.run("UPDATE rating_terms SET provisional = ? WHERE game = ? AND seat = ?",
                 set_rating(database, *match, own.player, after), game, seat);
  }
  return true;
}

bool unrate_match(Database& database, RowId game) {
  const auto match = entered_match(database, game);
  if (!match || !match->rated()) return false;
  database.run("UPDATE seats SET rating_before = NULL, rating_after = NULL WHERE game = ?", game);
  database.run("DELETE FROM meetings WHERE (low_player, high_player, at_ms, game) = (?, ?, ?, ?)",
               match->low_player(), match->high_player(), match->finished_at, game);
  for (const int seat : {0, 1}) {
    const Side& own = match->sides[seat];
    if (own.player == 0) continue;
    count_rated_meeting(database, game, seat, outcome_of(own, match->sides[1 - seat]), -1);
    if (match->counts_as_meeting())
      subtract_opponent(database, *match, own.player, match->sides[1 - seat].player);
    Rating rating = rating_of(database, *match, own.player);
    rating.rating -= own.change.value_or(0);
    set_rating(database, *match, own.player, rating);
  }
  return true;
}

void rate_match_as_before(Database& database, RowId game) {
  const auto match = entered_match(database, game);
  if (!match || !match->rated()) return;
  database.run("INSERT INTO meetings VALUES (?, ?, ?, ?)", match->low_player(), match->high_player(),
               match->finished_at, game);
  for (const int seat : {0, 1}) {
    const Side& own = match->sides[seat];
    if (own.player == 0) continue;
    count_rated_meeting(database, game, seat, outcome_of(own, match->sides[1 - seat]), 1);
    if (match->counts_as_meeting()) add_opponent(database, *match, own.player, match->sides[1 - seat].player);
    Rating rating = rating_of(database, *match, own.player);
    rating.rating += own.change.value_or(0);
    set_rating(database, *match, own.player, rating);
  }
}

bool shown_with_a_rating(Database& database, RowId game) {
  return database
             .number("SELECT 1 FROM seats CROSS JOIN ratings USING (player, game) WHERE seats.game = ?", game)
             .has_value() ||
         shown_with_a_season_rating(database, game);
}

void count_past_opponents(Database& database) {
  database.run(
      "INSERT INTO rating_terms SELECT own.game, own.seat,"
      "  own.ending IN (?, ?) AND own.place >= other.place AND own.pieces < ?, 0"
      " FROM seats own JOIN seats other ON other.game = own.game AND other.seat != own.seat"
      " WHERE own.rating_after IS NOT NULL",
      static_cast<int>(pb::ENDING_RESIGNED), static_cast<int>(pb::ENDING_TOPPED_OUT), kPiecesOfARealMatch);
  database.run(
      "INSERT INTO opponents SELECT own.player, mode, revision, other.player, count(*) FROM seats own"
      " JOIN seats other ON other.game = own.game AND other.seat != own.seat JOIN games ON id = own.game"
      " WHERE own.rating_after IS NOT NULL"
      " AND NOT EXISTS (SELECT 1 FROM rating_terms WHERE game = id AND gave_up) GROUP BY 1, 2, 3, 4");
  database.run(
      "UPDATE ratings SET provisional = ? > (SELECT count(*) FROM opponents"
      " WHERE (player, mode, revision) = (ratings.player, ratings.mode, ratings.revision))",
      kOpponentsToSettle);
  database.run(
      "INSERT INTO meetings SELECT min(player), max(player), finished_at_ms, id FROM seats"
      " JOIN games ON id = game WHERE rating_after IS NOT NULL"
      " AND finished_at_ms > (SELECT max(finished_at_ms) FROM games) - ? GROUP BY id",
      kDayMs);
}

}  // namespace tenwide::store
