#include "server/store/sqlite/schema.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "common/base/file_descriptor.hpp"
#include "server/store/ratings.hpp"
#include "server/store/replays.hpp"
#include "server/store/sqlite/appended_journal.hpp"
#include "server/store/sqlite/migrations.hpp"

namespace tenwide::store {
namespace {

constexpr std::int64_t kApplicationId = 0x54656E57;  // "TenW"
constexpr auto kSchemaVersion = static_cast<std::int64_t>(kMigrations.size());
constexpr int kOpeningLockWaitMs = 10'000;
constexpr std::uintmax_t kSmallestPage = 512;

std::uintmax_t size_or_zero(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  return error ? 0 : size;
}

/// It will hold the seeds of games under way, so only its owner may read it.
bool make_private_file(const std::filesystem::path& file) {
  const FileDescriptor descriptor(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  return static_cast<bool>(descriptor);
}

/// Closing the last connection copies the write-ahead log into the file, unless this forbids it.
void keep_log_on_closing(FileDatabase& database, bool keep) {
  sqlite3_db_config(database.sqlite().getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep ? 1 : 0, nullptr);
}

/// Whether the file's header says that it is used with a write-ahead log. A backup's does not.
bool expects_a_log(const std::filesystem::path& file) {
  constexpr int kWriteVersionAt = 18;
  return std::ifstream(file, std::ios::binary).seekg(kWriteVersionAt).get() == 2;
}

std::unique_ptr<FileDatabase> open_untouched(const std::filesystem::path& file) {
  const std::uintmax_t size = size_or_zero(file);
  const bool has_log = size_or_zero(file.string() + "-wal") > 0;
  // SQLite would take a file of one byte for a new database.
  if (size > 0 && size < kSmallestPage) throw_damaged(file, "it is cut off");
  // And it would apply the log that a crash left to a backup put in the old file's place.
  if (has_log && !expects_a_log(file)) {
    throw StoreError(
        StoreFault::Damaged,
        fmt::format("the database {0} is damaged, or has been replaced: the log beside it is not its "
                    "own; if you restored or removed the database, remove {0}-wal too",
                    shown(file)));
  }
  auto database = std::make_unique<FileDatabase>(file, kOpeningLockWaitMs);
  keep_log_on_closing(*database, has_log);
  return database;
}

void check_tables(FileDatabase& database, std::int64_t version) {
  SQLite::Database model(":memory:", SQLite::OPEN_READWRITE);
  for (std::int64_t step = 0; step < version; ++step) model.exec(kMigrations[step]);
  SQLite::Statement parts(model, "SELECT name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'");
  while (parts.executeStep()) {
    const std::string name = parts.getColumn(0);
    const std::string sql = parts.getColumn(1);
    if (!database.number("SELECT 1 FROM sqlite_schema WHERE name = ? AND sql = ?", name, sql)) {
      throw_damaged(database.file(), name + " is missing or has been changed");
    }
  }
}

/// 0 for an empty database.
std::int64_t checked_version(FileDatabase& database) {
  const std::int64_t owner = *database.number("PRAGMA application_id");
  const std::int64_t version = *database.number("PRAGMA user_version");
  if (owner == 0 && version == 0 && !database.number("SELECT 1 FROM sqlite_schema")) return 0;
  if (owner != kApplicationId) {
    throw StoreError(StoreFault::Foreign,
                     fmt::format("{} is not a Tenwide database", shown(database.file())));
  }
  if (version > kSchemaVersion) {
    throw StoreError(
        StoreFault::Newer,
        fmt::format("the database {} is from a newer Tenwide: its schema is version {}, and this "
                    "program knows up to {}",
                    shown(database.file()), version, kSchemaVersion));
  }
  if (version < 1) throw_damaged(database.file(), "it has no schema version");
  check_tables(database, version);
  return version;
}

void configure(FileDatabase& database) {
  keep_log_on_closing(database, false);
  database.script(
      "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
      "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -4096;"
      "PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432");
}

void check_pages(FileDatabase& database) {
  Rows findings = database.query("PRAGMA quick_check(1)");
  const std::string finding = findings.next() ? findings.bytes(0) : "";
  if (finding != "ok") throw_damaged(database.file(), finding.substr(finding.rfind('\n') + 1));
}

void require_readable(const std::filesystem::path& file) {
  std::error_code error;
  const auto type = std::filesystem::status(file, error).type();
  if (type == std::filesystem::file_type::not_found)
    throw StoreError(StoreFault::Missing, fmt::format("there is no database {}", shown(file)));
  if (!error && ::access(file.c_str(), R_OK) != 0) error.assign(errno, std::generic_category());
  if (error || type != std::filesystem::file_type::regular) {
    throw StoreError(StoreFault::Unusable, fmt::format("cannot read the database {}: {}", shown(file),
                                                       error ? error.message() : "it is not a plain file"));
  }
}

std::unique_ptr<FileDatabase> open_existing(const std::filesystem::path& file, const char* first_pragmas) {
  require_readable(file);
  auto database = open_untouched(file);
  database->script(first_pragmas);
  if (checked_version(*database) == 0)
    throw StoreError(StoreFault::Unusable, fmt::format("the database {} is empty", shown(file)));
  return database;
}

/// Readers of a write-ahead log share an index, which is a file. One that has the database to itself keeps
/// the index in memory.
std::unique_ptr<FileDatabase> open_even_if_full(const std::filesystem::path& file) {
  try {
    return open_existing(file, "PRAGMA temp_store = MEMORY");
  } catch (const DatabaseError&) {
    if (!lack_of_space(file)) throw;
    return open_existing(file, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
  }
}

}  // namespace

bool needs_migration(FileDatabase& database) {
  return *database.number("PRAGMA user_version") < kSchemaVersion;
}

void migrate(FileDatabase& database) {
  for (std::int64_t from = *database.number("PRAGMA user_version"); from < kSchemaVersion; ++from) {
    database.script(kMigrations[from]);
    if (from == 1) {
      split_long_replays(database);
      count_past_opponents(database);
    }
  }
  database.script(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kSchemaVersion));
}

void check_integrity(FileDatabase& database) {
  const Transaction snapshot = database.begin_reading();
  check_pages(database);
  static_cast<void>(AppendedJournal(database).resumable());
}

std::unique_ptr<FileDatabase> open_file_for_server(const std::filesystem::path& file) {
  if (!make_private_file(file) && (errno != EEXIST || ::access(file.c_str(), R_OK | W_OK) != 0)) {
    throw StoreError(StoreFault::Unusable, fmt::format("cannot write the database {}: {}", shown(file),
                                                       std::generic_category().message(errno)));
  }
  return translate_file_errors(file, [&] {
    auto database = open_untouched(file);
    const std::int64_t version = checked_version(*database);
    if (version < kSchemaVersion) {
      // Whatever would make the server refuse the file must be found before the file is changed.
      if (version > 0) check_integrity(*database);
      Transaction transaction = database->begin_writing();
      migrate(*database);
      transaction.commit();
    } else {
      check_pages(*database);
    }
    database->script("PRAGMA journal_mode = WAL");
    configure(*database);
    return database;
  });
}

std::unique_ptr<FileDatabase> open_file_for_reading(const std::filesystem::path& file) {
  return translate_file_errors(file, [&] {
    auto database = open_even_if_full(file);
    // Stand-ins, in memory, for what readers ask of later schemas.
    const std::int64_t version = *database->number("PRAGMA user_version");
    if (version < 7) database->script("CREATE TEMP TABLE seasons (id, name, started_at_ms)");
    if (version < 3) {
      database->script("CREATE TEMP VIEW scores AS SELECT *, penalty AS sort_key FROM main.scores");
    }
    if (version < 2) {
      database->script(
          "CREATE TEMP TABLE replay_parts (game, start, bytes);"
          "CREATE TEMP TABLE flags (game, seat, reason, approved);"
          "CREATE TEMP TABLE unjudged AS SELECT max(id) AS last_game FROM games");
    }
    return database;
  });
}

std::unique_ptr<FileDatabase> open_file_for_admin(const std::filesystem::path& file) {
  return translate_file_errors(file, [&] {
    auto database = open_existing(file, "");
    configure(*database);
    return database;
  });
}

}  // namespace tenwide::store
