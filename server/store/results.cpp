#include "server/store/results.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <set>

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
#include "server/store/seasons.hpp"
#include "server/store/summary.hpp"

namespace tenwide::store {
namespace {

using SeatOwners = std::vector<std::optional<Player>>;

/// One result on its way in. Each step is taken for a whole batch before the next, and reads only what the
/// step before has asked for, so the batch shares its round trips.
class ResultEntry {
 public:
  ResultEntry(Database& database, Journal& journal, const Record& record)
      : database_(database),
        journal_(journal),
        record_(record),
        stored_(database.query("SELECT 1 FROM games WHERE game_id = ?", record.replay.game_id())),
        checkpoints_(journal.look_up(record.replay.game_id(), record.epochs)),
        season_(season_at(database, record.replay.finished_at_ms())) {
    for (const std::string& earlier : record.earlier_games) {
      earlier_seats_.push_back(database.query(
          "SELECT seats.seat, pieces, reason FROM games JOIN seats ON seats.game = id LEFT JOIN flags"
          " ON (flags.game, flags.seat) = (id, seats.seat) AND NOT approved WHERE game_id = ?",
          earlier));
    }
  }

  void add_game();
  Entered add_the_rest();

 private:
  void ask_owners(std::optional<RowId> first_owner);

  Database& database_;
  Journal& journal_;
  const Record& record_;
  Rows stored_;
  Later<Journal::Entry> checkpoints_;
  Rows season_;
  std::vector<Rows> earlier_seats_;

  bool taken_over_ = false;
  rules::SharedRuleset ruleset_;
  std::optional<pb::Replay> with_earlier_events_;
  std::vector<Later<std::optional<Player>>> owners_;
  std::optional<Rows> id_;
};

void insert_seats(Database& database, RowId game, const pb::Replay& replay, const SeatOwners& owners) {
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    const pb::Standing& standing = replay.seats(seat).standing();
    database.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", game, seat,
                 owners[seat] ? std::optional(owners[seat]->id) : std::nullopt, standing.name(),
                 standing.bot(), standing.place(), static_cast<int>(standing.ending()), standing.lines(),
                 standing.score(), standing.attack(), standing.pieces(), standing.time_ms());
  }
}

/// A name may have been released, and claimed by someone else, since the game began.
void ResultEntry::ask_owners(std::optional<RowId> first_owner) {
  const pb::Replay& replay = record_.replay;
  if (first_owner && replay.seats_size() == 1)
    return owners_.push_back(ask_player_by_id(database_, *first_owner));
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    const auto name = text::parse_name(replay.seats(seat).standing().name());
    const bool has_owner = name && std::ranges::count(record_.server_bots, seat) == 0;
    owners_.push_back(has_owner ? ask_holder_at(database_, name->key, start_of(replay)) : nullptr);
  }
}

void ResultEntry::add_game() {
  const pb::Replay& replay = record_.replay;
  const auto ruleset = replay::ruleset_of(replay);
  if (stored_.next() || !ruleset || replay.seats().empty()) return;
  Journal::Entry checkpoints = checkpoints_();
  const bool lacks_events = checkpoints.events.size() < record_.events_offset;
  // Where nodes share the journal, events go only when another has ended the game.
  taken_over_ = checkpoints.taken_over || (lacks_events && database_.shared());
  if (taken_over_) journal_.drop(replay.game_id());
  if (taken_over_ || lacks_events) return;
  if (record_.events_offset > 0) {
    checkpoints.events.resize(record_.events_offset);
    pb::ReplaySeat& seat = *with_earlier_events_.emplace(replay).mutable_seats(0);
    seat.mutable_events()->insert(0, checkpoints.events);
    replay::move_notes_to_repeats(seat);
  }
  ruleset_ = *ruleset;
  ask_owners(checkpoints.player);
  id_ = database_.query(
      "INSERT INTO games (game_id, mode, revision, finished_at_ms, practice) VALUES (?, ?, ?, ?, ?)"
      " RETURNING id",
      replay.game_id(), ruleset_->id.key, ruleset_->id.revision, replay.finished_at_ms(), replay.practice());
}

Entered ResultEntry::add_the_rest() {
  if (!id_) return taken_over_ ? Entered::TakenOver : Entered::No;
  const RowId game = id_->number().value();
  const pb::Replay& replay = with_earlier_events_ ? *with_earlier_events_ : record_.replay;
  SeatOwners owners;
  for (const auto& owner : owners_) owners.push_back(owner ? owner() : std::nullopt);

  // The match that is rated for a set answers for the play in all of it.
  std::vector<pb::Flag> flags = flags_of(replay);
  std::array<std::int64_t, 2> earlier_pieces{};
  for (Rows& seats : earlier_seats_) {
    while (seats.next()) {
      earlier_pieces.at(seats.integer(0)) += seats.integer(1);
      if (!seats.null(2)) flags.at(seats.integer(0)) = static_cast<pb::Flag>(seats.integer(2));
    }
  }

  insert_seats(database_, game, replay, owners);
  add_to_history(database_, game, replay, record_.unlisted);
  store_replay(database_, game, replay::to_file(replay));
  make_evictable(database_, game);
  journal_.drop(replay.game_id());
  const bool flagged = store_flags(database_, game, flags);
  if (record_.ranked && !replay.practice() && owners.size() == 1 && owners[0])
    enter_score(database_, game, *ruleset_, replay, *owners[0], flagged, season_.number());
  if (record_.rated && owners.size() == 2 && owners[0] && owners[1] && owners[0]->id != owners[1]->id) {
    enter_match(database_, game, replay, earlier_pieces);
    if (!flagged) rate_match(database_, game);
  }
  return Entered::Yes;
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

std::vector<Entered> record_results(Database& database, Journal& journal,
                                    std::span<const Record* const> records) {
  // Bounds the memory that whole replays take.
  constexpr std::size_t kMostAtOnce = 256;
  std::vector<Entered> entered;
  while (entered.size() < records.size()) {
    std::list<ResultEntry> batch;
    std::set<std::string_view> games;
    const auto is_in_batch = [&](const std::string& game_id) { return games.contains(game_id); };
    for (const Record* const record : records.subspan(entered.size())) {
      // One that must see an earlier one stored waits for the next batch.
      if (batch.size() == kMostAtOnce || std::ranges::any_of(record->earlier_games, is_in_batch) ||
          !games.insert(record->replay.game_id()).second) {
        break;
      }
      batch.emplace_back(database, journal, *record);
    }
    for (ResultEntry& entry : batch) entry.add_game();
    for (ResultEntry& entry : batch) entered.push_back(entry.add_the_rest());
  }
  return entered;
}

pb::Replay standings_of(Database& database, RowId game) {
  pb::Replay replay;
  Rows seats = database.query(
      "SELECT mode, revision, practice, finished_at_ms, name, bot, place, ending, lines, score, attack,"
      " pieces, time_ms FROM games JOIN seats ON game = id WHERE id = ? ORDER BY seat",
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

}  // namespace tenwide::store
