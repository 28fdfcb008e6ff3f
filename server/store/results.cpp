#include "server/store/results.hpp"

#include <algorithm>
#include <cmath>

#include "common/modes/catalogue.hpp"
#include "common/replay/bot_detection.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "server/store/flags.hpp"
#include "server/store/history.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/replays.hpp"
#include "server/store/retention.hpp"
#include "server/store/scores.hpp"
#include "server/store/summary.hpp"

namespace tenwide::store {
namespace {

using SeatOwners = std::vector<std::optional<Player>>;

std::optional<pb::Replay> whole_replay(const Journal& journal, const Record& record) {
  if (record.events_offset == 0) return record.replay;
  std::string events = journal.events_of(record.replay.game_id());
  if (events.size() < record.events_offset) return std::nullopt;
  events.resize(record.events_offset);
  pb::Replay whole = record.replay;
  whole.mutable_seats(0)->mutable_events()->insert(0, events);
  replay::move_notes_to_repeats(*whole.mutable_seats(0));
  return whole;
}

/// A name may have been released, and claimed by someone else, since the game began.
SeatOwners owners_of(Database& database, const Journal& journal, const Record& record) {
  const pb::Replay& replay = record.replay;
  const auto first_owner = journal.player_of(replay.game_id());
  if (first_owner && replay.seats_size() == 1) return {player_by_id(database, *first_owner)};
  const std::int64_t start = start_of(replay);
  SeatOwners owners;
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    const auto name = text::parse_name(replay.seats(seat).standing().name());
    const bool has_owner = name && std::ranges::count(record.server_bots, seat) == 0;
    owners.push_back(has_owner ? holder_at(database, name->key, start) : std::nullopt);
  }
  return owners;
}

void insert_seats(Database& database, RowId game, const pb::Replay& replay, const SeatOwners& owners) {
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    const pb::Standing& standing = replay.seats(seat).standing();
    database.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", game, seat,
                 owners[seat] ? std::optional(owners[seat]->id) : std::nullopt, standing.name(),
                 standing.bot(), standing.place(), static_cast<int>(standing.ending()), standing.lines(),
                 standing.score(), standing.attack(), standing.pieces(), standing.time_ms());
  }
}

/// The match that is rated for a set answers for the play in all of it.
std::vector<pb::Flag> flags_of_set(Database& database, const Record& record, const pb::Replay& replay) {
  std::vector<pb::Flag> flags = flags_of(replay);
  for (const std::string& earlier : record.earlier_games) {
    Rows rows = database.query(
        "SELECT seat, reason FROM games JOIN flags ON game = id WHERE game_id = ? AND NOT approved", earlier);
    while (rows.next()) flags.at(rows.integer(0)) = static_cast<pb::Flag>(rows.integer(1));
  }
  return flags;
}

}  // namespace

std::int64_t start_of(const pb::Replay& replay) {
  std::int64_t duration = 0;
  for (const pb::ReplaySeat& seat : replay.seats())
    duration = std::max(duration, std::int64_t{seat.standing().time_ms()} - kClockLeadMs);
  return replay.finished_at_ms() - duration;
}

std::optional<RowId> game_by_id(Database& database, std::string_view game_id) {
  return database.number("SELECT id FROM games WHERE game_id = ?", game_id);
}

std::vector<pb::Flag> flags_of(const pb::Replay& replay) {
  return replay.practice() ? std::vector(replay.seats_size(), pb::FLAG_NONE) : replay::detect_bots(replay);
}

bool record_result(Database& database, Journal& journal, const Record& record) {
  const auto ruleset = replay::ruleset_of(record.replay);
  if (!ruleset || record.replay.seats().empty() || game_by_id(database, record.replay.game_id()))
    return false;
  const auto whole = whole_replay(journal, record);
  if (!whole) return false;
  const pb::Replay& replay = *whole;
  const SeatOwners owners = owners_of(database, journal, record);

  const RowId game =
      database.insert("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?)", replay.game_id(), (*ruleset)->id.key,
                      (*ruleset)->id.revision, replay.finished_at_ms(), replay.practice());
  insert_seats(database, game, replay, owners);
  add_to_history(database, game, replay, record.unlisted);
  store_replay(database, game, replay::to_file(replay));
  make_evictable(database, game);
  journal.drop(replay.game_id());
  const bool flagged = store_flags(database, game, flags_of_set(database, record, replay));

  if (record.ranked && !replay.practice() && owners.size() == 1 && owners[0]) {
    enter_score(database, game, **ruleset, replay, *owners[0], flagged);
  }
  if (record.rated && owners.size() == 2 && owners[0] && owners[1] && owners[0]->id != owners[1]->id) {
    enter_match(database, game, replay, record.earlier_games);
    if (!flagged) rate_match(database, game);
  }
  return true;
}

pb::Replay standings_of(Database& database, RowId game) {
  pb::Replay replay;
  Rows seats = database.query(
      "SELECT mode, revision, practice, finished_at_ms, name, bot, place, ending, lines, score, attack, "
      "pieces,"
      " time_ms FROM games JOIN seats ON game = id WHERE id = ? ORDER BY seat",
      game);
  while (seats.next()) {
    const auto ruleset =
        modes::built_in().find({seats.bytes(0), static_cast<std::uint32_t>(seats.integer(1))});
    if (ruleset) replay::set_ruleset(replay, **ruleset);
    replay.set_practice(seats.integer(2) != 0);
    replay.set_finished_at_ms(seats.integer(3));
    *replay.add_seats()->mutable_standing() = standing_in(seats, 4);
  }
  return replay;
}

Recorded result_of(Database& database, const std::string& game_id) {
  Recorded result{.game_id = game_id};
  Rows seats = database.query(
      "SELECT rank, key, reason, gave_up, rating_before, rating_after, provisional FROM games"
      " JOIN seats ON seats.game = games.id LEFT JOIN first_ranks ON first_ranks.game = games.id"
      " LEFT JOIN players ON players.id = seats.player"
      " LEFT JOIN flags ON (flags.game, flags.seat) = (games.id, seats.seat) AND NOT approved"
      " LEFT JOIN rating_terms terms ON (terms.game, terms.seat) = (games.id, seats.seat)"
      " WHERE game_id = ? ORDER BY seats.seat",
      game_id);
  while (seats.next()) {
    result.stored = true;
    result.rank = static_cast<std::uint32_t>(seats.integer(0));
    result.keys.push_back(seats.bytes(1));
    result.flags.push_back(static_cast<pb::Flag>(seats.integer(2)));
    if (seats.null(5)) {
      result.rating_withheld = !seats.null(3);
      continue;
    }
    result.early_forfeit = result.early_forfeit || seats.integer(3) != 0;
    result.ratings.push_back({static_cast<int>(std::lround(seats.real(4))),
                              static_cast<int>(std::lround(seats.real(5))), seats.integer(6) != 0});
  }
  return result;
}

}  // namespace tenwide::store
