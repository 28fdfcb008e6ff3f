#include "server/store/results.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "common/replay/file.hpp"
#include "common/wire/values.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/retention.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {
namespace {

using SeatOwners = std::vector<std::optional<Player>>;

std::optional<std::string> whole_replay_file(const Journal& journal, const Record& record) {
  if (record.events_offset == 0) return replay::to_file(record.replay);
  std::string events = journal.events_of(record.replay.game_id());
  if (events.size() < record.events_offset) return std::nullopt;
  events.resize(record.events_offset);
  pb::Replay whole = record.replay;
  whole.mutable_seats(0)->mutable_events()->insert(0, events);
  return replay::to_file(whole);
}

SeatOwners owners_of(Database& database, const Journal& journal, const pb::Replay& replay) {
  // The name may have been released, and claimed by someone else, since the game began.
  const auto first_owner = journal.player_of(replay.game_id());
  if (first_owner && replay.seats_size() == 1) return {player_by_id(database, *first_owner)};
  SeatOwners owners;
  for (const pb::ReplaySeat& seat : replay.seats()) {
    const auto name = text::parse_name(seat.standing().name());
    const auto player = name ? player_by_key(database, name->key) : std::nullopt;
    owners.push_back(player && player->claimed ? player : std::nullopt);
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

}  // namespace

std::optional<RowId> game_by_id(Database& database, std::string_view game_id) {
  return database.number("SELECT id FROM games WHERE game_id = ?", game_id);
}

void record_result(Database& database, Journal& journal, const Record& record) {
  const pb::Replay& replay = record.replay;
  const auto mode = wire::from_wire(replay.mode());
  if (!mode || replay.seats().empty() || game_by_id(database, replay.game_id())) return;
  const auto file = whole_replay_file(journal, record);
  if (!file) return;
  const SeatOwners owners = owners_of(database, journal, replay);

  const RowId game = database.insert("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?)", replay.game_id(),
                                     rules::name_of(*mode), replay.rules_revision(), replay.finished_at_ms(),
                                     replay.practice());
  insert_seats(database, game, replay, owners);
  database.run("INSERT INTO replays VALUES (?, ?)", game, Blob{*file});
  make_spare(database, game);
  journal.drop(replay.game_id());

  if (record.ranked && !replay.practice() && owners.size() == 1 && owners[0]) {
    enter_score(database, game, *mode, replay, *owners[0]);
  }
  if (record.rated && owners.size() == 2 && owners[0] && owners[1] && owners[0]->id != owners[1]->id) {
    rate_match(database, game, *mode, replay, {owners[0]->id, owners[1]->id});
  }
}

Recorded result_of(Database& database, const std::string& game_id) {
  Recorded result{.game_id = game_id};
  Rows seats = database.query(
      "SELECT rank, rating_before, rating_after FROM games JOIN seats ON seats.game = id"
      " LEFT JOIN first_ranks ON first_ranks.game = id WHERE game_id = ? ORDER BY seat",
      game_id);
  while (seats.next()) {
    result.stored = true;
    result.rank = static_cast<std::uint32_t>(seats.integer(0));
    if (seats.null(2)) break;
    result.ratings.push_back(
        {static_cast<int>(std::lround(seats.real(1))), static_cast<int>(std::lround(seats.real(2)))});
  }
  return result;
}

ReplayFound replay_part(Database& database, const FindReplay& request) {
  Rows row = database.query("SELECT id, length(file) FROM games JOIN replays ON game = id WHERE game_id = ?",
                            request.game_id);
  if (!row.next()) return {request.ticket, ReplayFound::Outcome::Missing};
  const auto total = static_cast<std::uint32_t>(row.integer(1));
  const std::uint32_t offset = std::min(request.offset, total);
  std::string data(std::min(request.most, total - offset), '\0');

  // Selecting a part of a value would read all of it into memory.
  sqlite3_blob* opened = nullptr;
  database.sqlite().check(sqlite3_blob_open(database.sqlite().getHandle(), "main", "replays", "file",
                                            row.integer(0), 0, &opened));
  const std::unique_ptr<sqlite3_blob, int (*)(sqlite3_blob*)> file(opened, sqlite3_blob_close);
  database.sqlite().check(
      sqlite3_blob_read(file.get(), data.data(), static_cast<int>(data.size()), static_cast<int>(offset)));

  ReplayFound found{request.ticket, ReplayFound::Outcome::Found};
  found.part.set_game_id(request.game_id);
  found.part.set_offset(offset);
  found.part.set_total(total);
  found.part.set_data(std::move(data));
  return found;
}

}  // namespace tenwide::store
