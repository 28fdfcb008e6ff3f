#include "server/store/postgres/shared_journal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "proto/cluster.pb.h"

namespace tenwide::store {
namespace {

std::string checkpoint_of(const Progress& progress) {
  pb::StoredGame game;
  game.set_name(progress.name.shown);
  *game.mutable_mode() = wire::to_wire(progress.mode);
  game.set_seed_low(progress.seed.low);
  game.set_seed_high(progress.seed.high);
  game.set_bot(progress.bot);
  game.set_practice(progress.practice);
  game.set_ack(progress.ack);
  game.set_time_ms(progress.time);
  game.set_lines(progress.lines);
  game.set_state(progress.state);
  if (progress.clock) game.set_clock_ms(*progress.clock);
  return game.SerializeAsString();
}

Rows chunks_of(Database& database, const std::string& game_id) {
  return database.query("SELECT start, events FROM event_chunks WHERE game_id = ? ORDER BY start", game_id);
}

}  // namespace

std::vector<Progress> games_in(Database& database, Rows rows) {
  std::vector<Progress> games;
  while (rows.next()) {
    // One that cannot be read has no mode, so the hall drops it.
    pb::StoredGame stored;
    if (!wire::parse(stored, rows.bytes(1))) stored.Clear();
    Progress& game = games.emplace_back(Progress{
        .game_id = rows.bytes(0),
        .name = text::parse_name(rows.null(3) ? stored.name() : rows.bytes(3)).value_or(text::Name{}),
        .bot = stored.bot(),
        .practice = stored.practice(),
        .mode = {stored.mode().key(), stored.mode().revision()},
        .seed = {stored.seed_low(), stored.seed_high()},
        .time = stored.time_ms(),
        .ack = stored.ack(),
        .events = {static_cast<std::uint32_t>(rows.integer(2))},
        .state = stored.state(),
        .lines = static_cast<int>(stored.lines())});
    if (game.state.empty())
      game.events = {0, joined_chunks(chunks_of(database, game.game_id)).substr(0, game.events.offset)};
    if (stored.has_clock_ms()) game.clock = stored.clock_ms() + rows.integer(4);
  }
  return games;
}

Later<Journal::Entry> SharedJournal::look_up(const std::string& game_id,
                                             std::span<const Epoch> epochs) const {
  // So that it is not found abandoned before its result is committed. A command is no node, and only reads.
  if (node_ != 0) database_.run("SELECT 1 FROM live_games WHERE game_id = ? FOR UPDATE", game_id);
  Rows game = database_.query(
      "SELECT player, events_end, node IS DISTINCT FROM ? FROM live_games WHERE game_id = ?", node_, game_id);
  Rows revoked = database_.query("SELECT 1 FROM revoked_epochs WHERE epoch = ANY (CAST(? AS bigint[]))",
                                 fmt::format("{{{}}}", fmt::join(epochs, ",")));
  return [game, revoked, chunks = chunks_of(database_, game_id)]() mutable {
    Entry entry{.taken_over = revoked.next()};
    if (!game.next()) return entry;
    if (!game.null(0)) entry.player = game.integer(0);
    entry.events = joined_chunks(chunks).substr(0, game.integer(1));
    entry.taken_over = entry.taken_over || game.flag(2);
    return entry;
  };
}

std::vector<Progress> SharedJournal::resumable() const {
  return games_in(
      database_,
      database_.query(
          "SELECT game_id, checkpoint, events_end, name, 0 FROM live_games LEFT JOIN players"
          " ON players.id = player WHERE node = ? AND checkpoint IS NOT NULL ORDER BY live_games.id",
          node_));
}

std::vector<Progress> SharedJournal::games_of(RowId player) const {
  return games_in(database_, database_.query("SELECT game_id, checkpoint, events_end, NULL, 0 FROM live_games"
                                             " WHERE player = ? ORDER BY id",
                                             player));
}

void SharedJournal::advance(const Progress& progress) {
  const EventSpan& events = progress.events;
  if (events.offset == 0) {
    // The player is whoever has the name, or else had it last.
    database_.run(
        "INSERT INTO live_games (game_id, node, player) SELECT ?1, ?2, coalesce("
        " (SELECT id FROM players WHERE key = ?3 AND claimed_at_ms IS NOT NULL),"
        " (SELECT max(player) FROM released_names WHERE key = ?3))"
        " WHERE NOT EXISTS (SELECT 1 FROM games WHERE game_id = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM revoked_epochs WHERE epoch = ?4) ON CONFLICT DO NOTHING",
        progress.game_id, node_, progress.name.key, progress.epoch);
  }
  database_.run(
      "WITH held AS (UPDATE live_games SET checkpoint = ?3, events_end = ?4 + length(?5)"
      "  WHERE game_id = ?1 AND node = ?2 AND events_end >= ?4 RETURNING game_id),"
      " replaced AS (DELETE FROM event_chunks WHERE game_id = (SELECT game_id FROM held) AND start > ?4)"
      " INSERT INTO event_chunks SELECT game_id, ?4, ?5 FROM held WHERE length(?5) > 0"
      " ON CONFLICT (game_id, start) DO UPDATE SET events = excluded.events",
      progress.game_id, node_, Blob{checkpoint_of(progress)}, events.offset, Blob{events.bytes});
}

void SharedJournal::drop(const std::string& game_id) {
  database_.run("DELETE FROM live_games WHERE game_id = ? AND node = ?", game_id, node_);
}

void SharedJournal::erase_games_of(RowId player) {
  database_.run("DELETE FROM live_games WHERE player = ? AND node IS NULL", player);
  // The rest stay empty and take no checkpoint, until their nodes have heard which games they were.
  database_.run(
      "WITH emptied AS (UPDATE live_games SET checkpoint = NULL, events_end = -1 WHERE player = ?"
      " RETURNING game_id) DELETE FROM event_chunks WHERE game_id IN (SELECT game_id FROM emptied)",
      player);
}

}  // namespace tenwide::store
