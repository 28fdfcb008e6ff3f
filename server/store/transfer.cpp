#include "server/store/transfer.hpp"

#include <fmt/format.h>

#include <functional>
#include <utility>
#include <vector>

#include "common/text/format.hpp"
#include "server/store/journal.hpp"
#include "server/store/options.hpp"
#include "server/store/postgres/dialect.hpp"
#include "server/store/postgres/shared_schema.hpp"
#include "server/store/roster.hpp"
#include "server/store/sqlite/folder_lock.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {
namespace {

constexpr std::size_t kBytesCopiedAtOnce = std::size_t{256} << 10;

/// Of a table's rows, in any order.
struct Checksum {
  std::int64_t rows = 0;
  std::size_t sum = 0;

  void add(const std::string& line) {
    ++rows;
    sum += std::hash<std::string>()(line);
  }
  bool operator==(const Checksum&) const = default;
};

/// As COPY takes it.
std::string field_of(const SqlValue& cell, bool is_blob) {
  if (const auto* const whole = std::get_if<std::int64_t>(&cell)) return fmt::to_string(*whole);
  if (const auto* const fraction = std::get_if<double>(&cell)) return fmt::to_string(*fraction);
  const auto* const bytes = std::get_if<std::string>(&cell);
  if (bytes == nullptr) return "\\N";
  if (is_blob) return "\\\\x" + text::to_hex(*bytes);
  std::string field;
  for (const char byte : storable_text(*bytes)) {
    const auto code = static_cast<unsigned char>(byte);
    field += code < ' ' || byte == '\\' ? fmt::format("\\{:03o}", code) : std::string(1, byte);
  }
  return field;
}

/// One table of both databases. Its name and columns are the schema's own, so they can be put into SQL.
class TableCopy {
 public:
  TableCopy(FileDatabase& from, SharedDatabase& to, std::string table)
      : from_(from), to_(to), table_(std::move(table)) {
    for (Rows rows = from.query("SELECT name, type = 'BLOB' FROM pragma_table_info(?)", table_);
         rows.next();) {
      columns_ += (columns_.empty() ? "" : ", ") + rows.bytes(0);
      blobs_.push_back(rows.flag(1));
    }
  }

  Checksum copy() {
    Checksum copied;
    SQLite::Statement rows(from_.sqlite(), fmt::format("SELECT {} FROM {}", columns_, table_));
    // The counts that the triggers keep are copied like any others.
    to_.script(fmt::format("ALTER TABLE {0} DISABLE TRIGGER USER; DELETE FROM {0}", table_));
    to_.copy_in(fmt::format("COPY {} ({}) FROM STDIN", table_, columns_), [&] {
      std::string lines;
      while (lines.size() < kBytesCopiedAtOnce && !rows.isDone() && rows.executeStep()) {
        const std::string line = line_of([&](int column) { return cell_of(rows.getColumn(column)); });
        copied.add(line);
        lines += line;
      }
      return lines;
    });
    to_.script(fmt::format("ALTER TABLE {0} ENABLE TRIGGER USER; ANALYZE {0}", table_));
    return copied;
  }

  Checksum read_back() {
    Checksum found;
    to_.script(fmt::format("DECLARE copied CURSOR FOR SELECT {} FROM {}", columns_, table_));
    for (std::int64_t before = -1; std::exchange(before, found.rows) != found.rows;) {
      for (Rows rows = to_.script("FETCH 1000 FROM copied"); rows.next();)
        found.add(line_of([&](int column) { return rows.cell(column); }));
    }
    to_.script("CLOSE copied");
    return found;
  }

  /// Past every id that was ever given out, since deleted ones may still be referred to.
  void continue_ids() {
    if (!to_.number("SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass(?) AND attidentity != ''",
                    table_))
      return;
    const auto last = from_.number("SELECT seq FROM sqlite_sequence WHERE name = ?", table_);
    to_.script(fmt::format(
        "SELECT setval(pg_get_serial_sequence('{0}', 'id'), greatest(max(id), {1}) + 1, FALSE) FROM {0}",
        table_, last.value_or(0)));
  }

 private:
  [[nodiscard]] std::string line_of(const std::function<SqlValue(int)>& cell) const {
    std::string line;
    for (int column = 0; const bool is_blob : blobs_) line += field_of(cell(column++), is_blob) + '\t';
    line.back() = '\n';
    return line;
  }

  FileDatabase& from_;
  SharedDatabase& to_;
  std::string table_;
  std::string columns_;
  std::vector<bool> blobs_;
};

void require_unused(SharedDatabase& database) {
  if (database.number("SELECT 1 FROM live_nodes")) {
    throw StoreError(
        StoreFault::InUse,
        fmt::format("a node is using the database {}; stop it before you migrate", database.name()));
  }
  if (database.number("SELECT 1 FROM players UNION ALL SELECT 1 FROM amendments LIMIT 1")) {
    throw StoreError(
        StoreFault::Unusable,
        fmt::format("the database {} is not empty, and migrate overwrites nothing", database.name()));
  }
}

[[noreturn]] void throw_bad_copy(const std::string& what) {
  throw StoreError(StoreFault::Damaged,
                   fmt::format("the copy of {} differs from the original, so none of it is kept", what));
}

std::int64_t copy_tables(FileDatabase& from, SharedDatabase& to) {
  std::int64_t rows = 0;
  // Tables were made before those that refer to them.
  Rows tables = from.query(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
      " AND name NOT IN ('journal', 'event_chunks', 'orders', 'probe') ORDER BY rowid");
  while (tables.next()) {
    // Any other is one that an operator has added.
    if (!to.number("SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?",
                   tables.bytes(0))) {
      throw StoreError(StoreFault::Foreign,
                       fmt::format("{} has a table that is not Tenwide's, {}", from.name(), tables.bytes(0)));
    }
    TableCopy table(from, to, tables.bytes(0));
    const Checksum copied = table.copy();
    if (table.read_back() != copied) throw_bad_copy("the table " + tables.bytes(0));
    table.continue_ids();
    rows += copied.rows;
  }
  return rows;
}

std::int64_t copy_unfinished_games(Database& from, Database& to) {
  const auto source = from.open_journal(0);
  const auto target = to.open_journal(0);
  std::vector<Progress> games = source->resumable();
  for (Progress& game : games) {
    const Journal::Entry entry = source->look_up(game.game_id, {})();
    game.events = {0, entry.events};
    target->advance(game);
    to.run("UPDATE live_games SET node = NULL, left_at = now(), player = ? WHERE game_id = ?", entry.player,
           game.game_id);
    if (target->look_up(game.game_id, {})().events != entry.events)
      throw_bad_copy("the game " + game.game_id);
    game.events = {};
  }
  return std::ssize(games);
}

}  // namespace

Transferred transfer(const std::filesystem::path& folder, const std::string& url,
                     const std::string& certificate) {
  const auto from = open_file_for_admin(folder / kDatabaseName);
  const FolderLock lock(folder, "stop it before you migrate");
  translate_file_errors(from->file(), [&] { check_integrity(*from); });
  SharedDatabase to(url, SharedDatabase::Use::Command);
  return translate_errors(to, [&] {
    // Never committed, so the file stays as it is, whatever its version.
    const Transaction upgrade = from->begin_writing();
    translate_file_errors(from->file(), [&] { migrate(*from); });
    Transaction transaction = to.begin_writing();
    to.script("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL enable_seqscan = on");
    make_shared_schema(to);
    require_unused(to);
    Transferred done{.rows = copy_tables(*from, to)};
    done.unfinished_games = copy_unfinished_games(*from, to);
    done.players = *to.number("SELECT count(claimed_at_ms) FROM players");
    done.games = *to.number("SELECT count(*) FROM games");
    if (!certificate.empty()) {
      to.run("INSERT INTO certificates VALUES (?, ?) ON CONFLICT (purpose) DO UPDATE SET pem = excluded.pem",
             kPublicCertificate, certificate);
    }
    transaction.commit();
    return done;
  });
}

}  // namespace tenwide::store
