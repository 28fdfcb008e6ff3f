#include "server/store/sqlite/appended_journal.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "server/store/players.hpp"
#include "server/store/sqlite/journal_v1.hpp"

namespace tenwide::store {
namespace {

/// About a minute of brisk play.
constexpr std::size_t kFullTail = 480;
constexpr std::size_t kRowBytes = std::size_t{256} << 10;
/// Past these, most of what the rows hold is stale.
constexpr std::size_t kSlackBytes = std::size_t{256} << 10;
constexpr std::size_t kSlackBytesEachGame = 3072;

}  // namespace

AppendedJournal::AppendedJournal(Database& database) : database_(database) {
  for (Rows rows = database.query("SELECT entries FROM journal ORDER BY id"); rows.next();) {
    const std::string entries = rows.bytes(0);
    written_bytes_ += entries.size();
    read_row(entries);
  }
}

void AppendedJournal::read_row(std::string_view bytes) {
  std::optional row = pb::JournalRow();
  if (is_v1_row(bytes)) {
    row = read_v1_row(bytes);
  } else if (!wire::parse(*row, bytes) || row->entries().empty()) {
    row.reset();
  }
  if (!row || !std::ranges::all_of(row->entries(), [&](const auto& entry) { return apply(entry); })) {
    throw DatabaseError("its journal of games under way cannot be read", DatabaseError::Kind::Damaged);
  }
}

/// Returns false if the entry does not fit those before it.
bool AppendedJournal::apply(const pb::JournalEntry& entry) {
  if (entry.has_begin()) {
    const pb::JournalEntry::Begin& begin = entry.begin();
    games_[entry.game_id()] = {.order = ++games_begun_,
                               .player = begin.player(),
                               .name = begin.name(),
                               .mode = {begin.mode().key(), begin.mode().revision()},
                               .seed = {begin.seed_low(), begin.seed_high()},
                               .bot = begin.bot()};
    return true;
  }
  if (entry.has_end()) {
    games_.erase(entry.game_id());
    return true;
  }
  const pb::JournalEntry::Advance& advance = entry.advance();
  const auto found = games_.find(entry.game_id());
  if (!entry.has_advance() || found == games_.end() || advance.tail_kept() > found->second.tail.size())
    return false;
  LiveGame& game = found->second;
  game.practice = advance.practice();
  game.ack = advance.ack();
  game.time = advance.time_ms();
  game.bytes_in_chunks = advance.bytes_in_chunks();
  game.tail.resize(advance.tail_kept());
  game.tail += advance.tail_added();
  game.state = advance.state();
  return true;
}

/// Serialised rows can be joined: together they read as one row with all their entries.
void AppendedJournal::append(const std::string& game_id, pb::JournalEntry entry) {
  entry.set_game_id(game_id);
  pb::JournalRow row;
  *row.add_entries() = std::move(entry);
  row.AppendToString(&unwritten_);
}

void AppendedJournal::note_beginning(const std::string& game_id, const LiveGame& game) {
  pb::JournalEntry entry;
  pb::JournalEntry::Begin& begin = *entry.mutable_begin();
  begin.set_player(game.player);
  begin.set_name(game.name);
  *begin.mutable_mode() = wire::to_wire(game.mode);
  begin.set_seed_low(game.seed.low);
  begin.set_seed_high(game.seed.high);
  begin.set_bot(game.bot);
  append(game_id, std::move(entry));
}

/// The first `kept` bytes of the tail are as the entries before left them.
void AppendedJournal::note_advance(const std::string& game_id, const LiveGame& game, std::size_t kept) {
  pb::JournalEntry entry;
  pb::JournalEntry::Advance& advance = *entry.mutable_advance();
  advance.set_practice(game.practice);
  advance.set_ack(game.ack);
  advance.set_time_ms(game.time);
  advance.set_bytes_in_chunks(game.bytes_in_chunks);
  advance.set_state(game.state);
  advance.set_tail_kept(kept);
  advance.set_tail_added(game.tail.substr(kept));
  append(game_id, std::move(entry));
}

Later<Journal::Entry> AppendedJournal::look_up(const std::string& game_id,
                                               std::span<const Epoch> /*epochs*/) const {
  return [this, game_id] {
    const auto found = games_.find(game_id);
    if (found == games_.end()) return Entry{};
    const RowId player = found->second.player;
    return Entry{player != 0 ? std::optional(player) : std::nullopt, events_of(game_id)};
  };
}

std::string AppendedJournal::events_of(const std::string& game_id) const {
  const LiveGame& game = games_.at(game_id);
  if (game.bytes_in_chunks == 0) return game.tail;
  const std::string events = joined_chunks(
      database_.query("SELECT start, events FROM event_chunks WHERE game_id = ? ORDER BY start", game_id));
  if (events.size() != game.bytes_in_chunks)
    throw DatabaseError("a game under way lacks events", DatabaseError::Kind::Damaged);
  return events + game.tail;
}

std::vector<const AppendedJournal::Games::value_type*> AppendedJournal::oldest_first() const {
  std::vector<const Games::value_type*> entries;
  entries.reserve(games_.size());
  for (const auto& entry : games_) entries.push_back(&entry);
  std::ranges::sort(entries, {}, [](const auto* entry) { return entry->second.order; });
  return entries;
}

std::vector<Progress> AppendedJournal::resumable() const {
  std::vector<Progress> found;
  for (const auto* entry : oldest_first()) {
    const auto& [game_id, game] = *entry;
    const auto player = player_by_id(database_, game.player);
    const auto name = player ? player->name : text::parse_name(game.name);
    if (!name) continue;
    const auto end = static_cast<std::uint32_t>(game.bytes_in_chunks + game.tail.size());
    found.push_back({game_id, *name, game.bot, game.practice, game.mode, game.seed, game.time, game.ack,
                     game.state.empty() ? EventSpan{0, events_of(game_id)} : EventSpan{end}, game.state});
  }
  return found;
}

std::vector<Progress> AppendedJournal::games_of(RowId player) const {
  std::vector<Progress> found;
  for (const auto& [game_id, game] : games_) {
    if (game.player != player) continue;
    found.push_back({game_id, text::parse_name(game.name).value_or(text::Name{}), game.bot, game.practice,
                     game.mode, game.seed, game.time, game.ack});
  }
  return found;
}

AppendedJournal::LiveGame* AppendedJournal::begin_game(const Progress& progress) {
  if (progress.events.offset > 0 ||
      database_.number("SELECT 1 FROM games WHERE game_id = ?", progress.game_id)) {
    return nullptr;
  }
  const auto player = holder_at(database_, progress.name.key, present_time());
  LiveGame& game = games_[progress.game_id];
  game = {.order = ++games_begun_,
          .player = player ? player->id : 0,
          .name = progress.name.shown,
          .mode = progress.mode,
          .seed = progress.seed,
          .bot = progress.bot};
  note_beginning(progress.game_id, game);
  return &game;
}

void AppendedJournal::advance(const Progress& progress) {
  const auto found = games_.find(progress.game_id);
  LiveGame* const game = found != games_.end() ? &found->second : begin_game(progress);
  const std::size_t offset = progress.events.offset;
  if (game == nullptr || offset > game->bytes_in_chunks + game->tail.size()) return;
  game->practice = progress.practice;
  game->ack = progress.ack;
  game->time = progress.time;
  game->state = progress.state;

  const std::size_t start = std::min(offset, game->bytes_in_chunks);
  const std::size_t kept = offset - start;
  game->tail.resize(kept);
  game->tail += progress.events.bytes;
  if (start < game->bytes_in_chunks || game->tail.size() >= kFullTail)
    move_tail_to_chunk(progress.game_id, *game, start);
  note_advance(progress.game_id, *game, std::min(kept, game->tail.size()));
}

void AppendedJournal::move_tail_to_chunk(const std::string& game_id, LiveGame& game, std::size_t start) {
  if (start < game.bytes_in_chunks)
    database_.run("DELETE FROM event_chunks WHERE game_id = ? AND start > ?", game_id, start);
  database_.run("REPLACE INTO event_chunks (game_id, start, events) VALUES (?, ?, ?)", game_id, start,
                Blob{game.tail});
  game.bytes_in_chunks = start + game.tail.size();
  std::string().swap(game.tail);
}

void AppendedJournal::drop(const std::string& game_id) {
  const auto found = games_.find(game_id);
  if (found == games_.end()) return;
  database_.run("DELETE FROM event_chunks WHERE game_id = ?", game_id);
  pb::JournalEntry entry;
  entry.mutable_end();
  append(game_id, std::move(entry));
  games_.erase(found);
}

void AppendedJournal::erase_games_of(RowId player) {
  for (const Progress& game : games_of(player)) drop(game.game_id);
  compact();
}

void AppendedJournal::flush() {
  if (unwritten_.empty()) return;
  const bool stale = games_.empty() || written_bytes_ > kSlackBytes + kSlackBytesEachGame * games_.size();
  stale ? compact() : write_row();
}

void AppendedJournal::write_row() {
  if (unwritten_.empty()) return;
  database_.run("INSERT INTO journal (entries) VALUES (?)", Blob{unwritten_});
  written_bytes_ += unwritten_.size();
  unwritten_.clear();
}

void AppendedJournal::compact() {
  database_.run("DELETE FROM journal");
  unwritten_.clear();
  written_bytes_ = 0;
  for (const auto* entry : oldest_first()) {
    const auto& [game_id, game] = *entry;
    note_beginning(game_id, game);
    note_advance(game_id, game, 0);
    if (unwritten_.size() >= kRowBytes) write_row();
  }
  write_row();
}

}  // namespace tenwide::store
