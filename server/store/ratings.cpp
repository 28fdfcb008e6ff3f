#include "server/store/ratings.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "common/replay/bot_detection.hpp"
#include "server/store/act.hpp"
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
/// After so many halvings a match counts for nothing that shows.
constexpr int kMostRepeatsCounted = 32;

struct Side {
  RowId player = 0;  ///< 0 once they are erased.
  std::int64_t place = 0;
  bool gave_up = false;
  std::optional<double> change;  ///< Once the match is rated.
  Rating rating;                 ///< As it stands.
  bool played_in_later_season = false;
};

struct EnteredMatch {
  RowId game = 0;
  std::string mode;
  std::int64_t revision = 0;
  std::int64_t finished_at = 0;
  std::optional<RowId> season;
  std::array<Side, 2> sides;

  [[nodiscard]] bool rated() const { return sides[0].change.has_value(); }
  [[nodiscard]] bool forfeited() const { return sides[0].gave_up || sides[1].gave_up; }
  [[nodiscard]] bool has_both_players() const { return low_player() != 0; }
  [[nodiscard]] bool counts_as_meeting() const { return has_both_players() && !forfeited(); }
  [[nodiscard]] RowId low_player() const { return std::min(sides[0].player, sides[1].player); }
  [[nodiscard]] RowId high_player() const { return std::max(sides[0].player, sides[1].player); }
};

/// All that rating it needs is read at once.
std::optional<EnteredMatch> entered_match(Database& database, RowId game) {
  Rows rows = database.query(
      "SELECT played.mode, played.revision, finished_at_ms, season, seats.player, place, gave_up,"
      " rating_after - rating_before, rating, deviation, volatility,"
      " EXISTS (SELECT 1 FROM season_ratings later WHERE (later.player, later.mode, later.revision) ="
      "  (seats.player, played.mode, played.revision) AND later.season > coalesce(played.season, 0))"
      " FROM (SELECT mode, revision, finished_at_ms, (SELECT max(seasons.id) FROM seasons"
      "  WHERE started_at_ms <= finished_at_ms) AS season FROM games WHERE id = ?1) played"
      " JOIN seats ON seats.game = ?1 JOIN rating_terms terms ON terms.game = ?1 AND terms.seat = seats.seat"
      " LEFT JOIN ratings ON (ratings.player, ratings.mode, ratings.revision) ="
      "  (seats.player, played.mode, played.revision) ORDER BY seats.seat",
      game);
  EnteredMatch match{.game = game};
  for (Side& side : match.sides) {
    if (!rows.next()) return std::nullopt;
    match.mode = rows.bytes(0);
    match.revision = rows.integer(1);
    match.finished_at = rows.integer(2);
    if (!rows.null(3)) match.season = rows.integer(3);
    side = {rows.integer(4),
            rows.integer(5),
            rows.flag(6),
            rows.null(7) ? std::nullopt : std::optional(rows.real(7)),
            rows.null(8) ? Rating{} : Rating{rows.real(8), rows.real(9), rows.real(10)},
            rows.flag(11)};
  }
  return match;
}

/// Stores it beside the player's latest rated match that has a replay.
void set_rating(Database& database, const EnteredMatch& match, const Side& side, const Rating& rating) {
  static const std::string let_go =
      sql_to_make_evictable("SELECT game FROM ratings WHERE (player, mode, revision) = (?, ?, ?)");
  database.run(let_go.c_str(), side.player, match.mode, match.revision);
  database.run(
      "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT seats.game"
      " FROM seats INDEXED BY rated_seats CROSS JOIN games CROSS JOIN replays"
      " WHERE id = seats.game AND replays.game = id AND player = ?1 AND rating_after IS NOT NULL"
      " AND mode = ?2 AND revision = ?3 ORDER BY seats.game DESC LIMIT 1), (SELECT count(*) FROM opponents"
      " WHERE (player, mode, revision) = (?1, ?2, ?3)) < ?7) ON CONFLICT (player, mode, revision)"
      " DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,"
      " volatility = excluded.volatility, game = excluded.game, provisional = excluded.provisional",
      side.player, match.mode, match.revision, rating.rating, rating.deviation, rating.volatility,
      kOpponentsToSettle);
  move_season_ratings(database, {side.player, match.mode, match.revision, match.finished_at, match.season,
                                 side.played_in_later_season, rating.rating - side.rating.rating});
}

void add_opponent(Database& database, const EnteredMatch& match, RowId player, RowId opponent) {
  database.run(
      "INSERT INTO opponents SELECT ?1, ?2, ?3, ?4, 1"
      " WHERE (SELECT count(*) FROM opponents WHERE (player, mode, revision) = (?1, ?2, ?3)) < ?5"
      " OR EXISTS (SELECT 1 FROM opponents WHERE (player, mode, revision, opponent) = (?1, ?2, ?3, ?4))"
      " ON CONFLICT (player, mode, revision, opponent) DO UPDATE SET matches = opponents.matches + 1",
      player, match.mode, match.revision, opponent, kOpponentsKept);
}

void subtract_opponent(Database& database, const EnteredMatch& match, RowId player, RowId opponent) {
  database.run(
      "UPDATE opponents SET matches = matches - 1 WHERE (player, mode, revision, opponent) = (?, ?, ?, ?)",
      player, match.mode, match.revision, opponent);
  database.run("DELETE FROM opponents WHERE player = ? AND matches = 0", player);
}

/// How many other rated matches the game's two players had within a day of it.
Rows repeats_of(Database& database, RowId game) {
  return database.query(
      "SELECT count(*) FROM (SELECT 1 FROM meetings WHERE low_player = (SELECT min(+player) FROM seats"
      " WHERE game = ?1) AND high_player = (SELECT max(+player) FROM seats"
      " WHERE game = ?1) AND at_ms > (SELECT finished_at_ms FROM games"
      " WHERE id = ?1) - ?2 AND at_ms < (SELECT finished_at_ms FROM games WHERE id = ?1) + ?2"
      " LIMIT ?3) repeats",
      game, kMsPerDay, kMostRepeatsCounted);
}

void note_meeting(Database& database, const EnteredMatch& match) {
  database.run("INSERT INTO meetings VALUES (?, ?, ?, ?)", match.low_player(), match.high_player(),
               match.finished_at, match.game);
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
                 std::array<std::int64_t, 2> earlier_pieces) {
  for (const int seat : {0, 1}) {
    const pb::Standing& own = replay.seats(seat).standing();
    // The board of a player whose link has dropped plays on, and may top out before it is resigned.
    const bool out = own.ending() == pb::ENDING_RESIGNED || own.ending() == pb::ENDING_TOPPED_OUT;
    const bool gave_up = out && own.place() >= replay.seats(1 - seat).standing().place() &&
                         earlier_pieces.at(seat) + replay::pieces_played(replay, seat) < kPiecesOfARealMatch;
    database.run("INSERT INTO rating_terms VALUES (?, ?, ?, FALSE)", game, seat, gave_up);
  }
}

bool rate_match(Database& database, RowId game) {
  Rows repeats = repeats_of(database, game);
  const auto match = entered_match(database, game);
  if (!match || match->rated() || !match->has_both_players()) return false;
  const double weight = std::ldexp(1.0, -static_cast<int>(*repeats.number()));
  note_meeting(database, *match);
  for (const int seat : {0, 1}) {
    const Side& own = match->sides[seat];
    const Side& other = match->sides[1 - seat];
    const RatedGame rated_game{other.rating, outcome_of(own, other)};
    const Rating after = weighted(own.rating, rated_after(own.rating, {&rated_game, 1}),
                                  other.gave_up && !own.gave_up ? 0 : weight);
    database.run("UPDATE seats SET rating_before = ?, rating_after = ? WHERE game = ? AND seat = ?",
                 own.rating.rating, after.rating, game, seat);
    count_rated_meeting(database, game, seat, outcome_of(own, other), 1);
    if (!match->forfeited()) add_opponent(database, *match, own.player, other.player);
    set_rating(database, *match, own, after);
    database.run(
        "UPDATE rating_terms SET provisional = (SELECT provisional FROM ratings"
        " WHERE (player, mode, revision) = (?, ?, ?)) WHERE game = ? AND seat = ?",
        own.player, match->mode, match->revision, game, seat);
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
    Rating rating = own.rating;
    rating.rating -= own.change.value_or(0);
    set_rating(database, *match, own, rating);
  }
  return true;
}

void rate_match_as_before(Database& database, RowId game) {
  const auto match = entered_match(database, game);
  if (!match || !match->rated()) return;
  note_meeting(database, *match);
  for (const int seat : {0, 1}) {
    const Side& own = match->sides[seat];
    if (own.player == 0) continue;
    count_rated_meeting(database, game, seat, outcome_of(own, match->sides[1 - seat]), 1);
    if (match->counts_as_meeting()) add_opponent(database, *match, own.player, match->sides[1 - seat].player);
    Rating rating = own.rating;
    rating.rating += own.change.value_or(0);
    set_rating(database, *match, own, rating);
  }
}

Rows shown_with_a_rating(Database& database, RowId game) {
  return database.query(
      "SELECT 1 FROM seats CROSS JOIN ratings own WHERE seats.game = ? AND own.player = seats.player"
      " AND own.game = seats.game",
      game);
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
      kMsPerDay);
}

}  // namespace tenwide::store
