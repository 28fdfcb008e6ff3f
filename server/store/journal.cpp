#include "server/store/journal.hpp"

#include <algorithm>

#include "common/wire/frame.hpp"
#include "server/store/players.hpp"

namespace tenwide::store {
namespace {

/// The first number of an entry. docs/storage.md lists the fields of each.
enum class EntryKind : std::uint8_t { Begin = 1, Advance = 2, End = 3 };

/// About a minute of brisk play.
constexpr std::size_t kFullTail = 480;
constexpr std::size_t kRowBytes = std::size_t{256} << 10;
/// Past these, most of what the rows hold is stale.
constexpr std::size_t kSlackBytes = std::size_t{256} << 10;
constexpr std::size_t kSlackBytesEachGame = 1536;

void put_bytes(std::string& out, std::string_view bytes) {
  wire::append_varint(out, bytes.size());
  out += bytes;
}

void put_head(std::string& out, EntryKind kind, std::string_view game_id) {
  wire::append_varint(out, static_cast<std::uint64_t>(kind));
  put_bytes(out, game_id);
}

class EntryReader {
 public:
  EntryReader(std::string_view entries, const Database& source) : rest_(entries), source_(source) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  void require(bool condition) const {
    if (!condition) throw_damaged(source_.file(), "its journal of games under way cannot be read");
  }

  std::uint64_t number() {
    const auto value = wire::take_varint(rest_);
    require(value.has_value());
    return *value;
  }

  std::string_view bytes() {
    const std::uint64_t size = number();
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

 private:
  std::string_view rest_;
  const Database& source_;
};

}  // namespace

Journal::Journal(Database& database) : database_(database) {
  for (Rows rows = database.query("SELECT entries FROM journal ORDER BY id"); rows.next();) {
    const std::string entries = rows.bytes(0);
    written_bytes_ += entries.size();
    read_entries(entries);
  }
}

void Journal::read_entries(std::string_view entries) {
  for (EntryReader in(entries, database_); !in.done();) {
    const std::uint64_t kind = in.number();
    const std::string game_id(in.bytes());
    if (kind == static_cast<std::uint64_t>(EntryKind::Begin)) {
      games_[game_id] = {.order = ++games_begun_,
                         .player = static_cast<RowId>(in.number()),
                         .name = std::string(in.bytes()),
                         .mode = std::string(in.bytes()),
                         .revision = in.number(),
                         .seed = {in.number(), in.number()},
                         .bot = in.number() != 0};
    } else if (kind == static_cast<std::uint64_t>(EntryKind::Advance)) {
      in.require(holds(game_id));
      LiveGame& game = games_[game_id];
      game.practice = in.number() != 0;
      game.ack = static_cast<std::uint32_t>(in.number());
      game.time = static_cast<Millis>(in.number());
      game.sealed = in.number();
      const std::uint64_t kept = in.number();
      in.require(kept <= game.tail.size());
      game.tail.resize(kept);
      game.tail += in.bytes();
    } else {
      in.require(kind == static_cast<std::uint64_t>(EntryKind::End));
      games_.erase(game_id);
    }
  }
}

void Journal::note_beginning(const std::string& game_id, const LiveGame& game) {
  put_head(unwritten_, EntryKind::Begin, game_id);
  wire::append_varint(unwritten_, game.player);
  put_bytes(unwritten_, game.name);
  put_bytes(unwritten_, game.mode);
  wire::append_varint(unwritten_, game.revision);
  wire::append_varint(unwritten_, game.seed.low);
  wire::append_varint(unwritten_, game.seed.high);
  wire::append_varint(unwritten_, game.bot ? 1 : 0);
}

/// The first `kept` bytes of the tail are as the entries before left them.
void Journal::note_advance(const std::string& game_id, const LiveGame& game, std::size_t kept) {
  put_head(unwritten_, EntryKind::Advance, game_id);
  wire::append_varint(unwritten_, game.practice ? 1 : 0);
  wire::append_varint(unwritten_, game.ack);
  wire::append_varint(unwritten_, game.time);
  wire::append_varint(unwritten_, game.sealed);
  wire::append_varint(unwritten_, kept);
  put_bytes(unwritten_, std::string_view(game.tail).substr(kept));
}

std::optional<RowId> Journal::player_of(const std::string& game_id) const {
  const auto found = games_.find(game_id);
  if (found == games_.end() || found->second.player == 0) return std::nullopt;
  return found->second.player;
}

std::string Journal::events_of(const std::string& game_id) const {
  const auto found = games_.find(game_id);
  if (found == games_.end()) return {};
  std::string events;
  if (found->second.sealed > 0) {
    Rows chunks =
        database_.query("SELECT start, events FROM event_chunks WHERE game_id = ? ORDER BY start", game_id);
    // A chunk replaces whatever the one before holds from its start on.
    while (chunks.next() && static_cast<std::size_t>(chunks.integer(0)) <= events.size()) {
      events.resize(chunks.integer(0));
      events += chunks.bytes(1);
    }
    if (events.size() != found->second.sealed)
      throw_damaged(database_.file(), "a game under way lacks events");
  }
  return events + found->second.tail;
}

std::vector<const Journal::Games::value_type*> Journal::oldest_first() const {
  std::vector<const Games::value_type*> entries;
  entries.reserve(games_.size());
  for (const auto& entry : games_) entries.push_back(&entry);
  std::ranges::sort(entries, {}, [](const auto* entry) { return entry->second.order; });
  return entries;
}

std::vector<Progress> Journal::resumable() const {
  std::vector<Progress> found;
  for (const auto* entry : oldest_first()) {
    const auto& [game_id, game] = *entry;
    const auto mode = rules::mode_from_name(game.mode);
    const auto player = player_by_id(database_, game.player);
    const auto name = player ? player->name : text::parse_name(game.name);
    if (!mode || !name || game.revision != rules::kRulesRevision) continue;
    found.push_back({game_id, *name, game.bot, game.practice, *mode, game.seed, game.time, game.ack,
                     EventSpan{0, events_of(game_id)}});
  }
  return found;
}

std::vector<std::string> Journal::outdated() const {
  std::vector<std::string> game_ids;
  for (const auto& [game_id, game] : games_) {
    if (game.revision != rules::kRulesRevision) game_ids.push_back(game_id);
  }
  return game_ids;
}

Journal::LiveGame* Journal::begin_game(const Progress& progress) {
  if (progress.events.offset > 0 ||
      database_.number("SELECT 1 FROM games WHERE game_id = ?", progress.game_id)) {
    return nullptr;
  }
  const auto player = holder_at(database_, progress.name.key, present_time());
  LiveGame& game = games_[progress.game_id];
  game = {.order = ++games_begun_,
          .player = player ? player->id : 0,
          .name = progress.name.shown,
          .mode = std::string(rules::name_of(progress.mode)),
          .revision = rules::kRulesRevision,
          .seed = progress.seed,
          .bot = progress.bot};
  note_beginning(progress.game_id, game);
  return &game;
}

void Journal::advance(const Progress& progress) {
  const auto found = games_.find(progress.game_id);
  LiveGame* const game = found != games_.end() ? &found->second : begin_game(progress);
  const std::size_t offset = progress.events.offset;
  if (game == nullptr || offset > game->sealed + game->tail.size()) return;
  game->practice = progress.practice;
  game->ack = progress.ack;
  game->time = progress.time;

  const std::size_t start = std::min(offset, game->sealed);
  const std::size_t kept = offset - start;
  game->tail.resize(kept);
  game->tail += progress.events.bytes;
  if (start < game->sealed || game->tail.size() >= kFullTail) seal(progress.game_id, *game, start);
  note_advance(progress.game_id, *game, std::min(kept, game->tail.size()));
}

void Journal::seal(const std::string& game_id, LiveGame& game, std::size_t start) {
  if (start < game.sealed)
    database_.run("DELETE FROM event_chunks WHERE game_id = ? AND start > ?", game_id, start);
  database_.run("REPLACE INTO event_chunks (game_id, start, events) VALUES (?, ?, ?)", game_id, start,
                Blob{game.tail});
  game.sealed = start + game.tail.size();
  std::string().swap(game.tail);
}

void Journal::drop(const std::string& game_id) {
  const auto found = games_.find(game_id);
  if (found == games_.end()) return;
  database_.run("DELETE FROM event_chunks WHERE game_id = ?", game_id);
  put_head(unwritten_, EntryKind::End, game_id);
  games_.erase(found);
}

void Journal::flush() {
  if (unwritten_.empty()) return;
  const bool stale = games_.empty() || written_bytes_ > kSlackBytes + kSlackBytesEachGame * games_.size();
  stale ? compact() : write_row();
}

void Journal::write_row() {
  if (unwritten_.empty()) return;
  database_.run("INSERT INTO journal (entries) VALUES (?)", Blob{unwritten_});
  written_bytes_ += unwritten_.size();
  unwritten_.clear();
}

void Journal::compact() {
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
