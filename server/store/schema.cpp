#include "server/store/schema.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "server/store/migrations.hpp"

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
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  return descriptor >= 0 && ::close(descriptor) == 0;
}

/// Closing the last connection copies the write-ahead log into the file, unless this forbids it.
void keep_log_on_closing(Database& database, bool keep) {
  sqlite3_db_config(database.sqlite().getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep ? 1 : 0, nullptr);
}

/// Whether the file's header says that it is used with a write-ahead log. A backup's does not.
bool expects_a_log(const std::filesystem::path& file) {
  constexpr int kWriteVersionAt = 18;
  return std::ifstream(file, std::ios::binary).seekg(kWriteVersionAt).get() == 2;
}

std::unique_ptr<Database> open_untouched(const std::filesystem::path& file) {
  const std::uintmax_t size = size_or_zero(file);
  const bool has_log = size_or_zero(file.string() + "-wal") > 0;
  // SQLite would take a file of one byte for a new database.
  if (size > 0 && size < kSmallestPage) throw_damaged(file, "it is cut off");
  // And it would apply the log that a crash left to a backup put in the old file's place.
  if (has_log && !expects_a_log(file)) {
    throw StoreError(
        Fault::Damaged,
        fmt::format("the database {0} is damaged, or has been replaced: the log beside it is not its "
                    "own; if you restored or removed the database, remove {0}-wal too",
                    shown(file)));
  }
  auto database = std::make_unique<Database>(file, kOpeningLockWaitMs);
  keep_log_on_closing(*database, has_log);
  return database;
}

void check_tables(Database& database, std::int64_t version) {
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
std::int64_t checked_version(Database& database) {
  const std::int64_t owner = *database.number("PRAGMA application_id");
  const std::int64_t version = *database.number("PRAGMA user_version");
  if (owner == 0 && version == 0 && !database.number("SELECT 1 FROM sqlite_schema")) return 0;
  if (owner != kApplicationId) {
    throw StoreError(Fault::Foreign, fmt::format("{} is not a Tenwide database", shown(database.file())));
  }
  if (version > kSchemaVersion) {
    throw StoreError(
        Fault::Newer,
        fmt::format("the database {} is from a newer Tenwide: its schema is version {}, and this "
                    "program knows up to {}",
                    shown(database.file()), version, kSchemaVersion));
  }
  if (version < 1) throw_damaged(database.file(), "it has no schema version");
  check_tables(database, version);
  return version;
}

void configure(Database& database) {
  keep_log_on_closing(database, false);
  database.sqlite().exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
      "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -4096;"
      "PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432");
}

void migrate(Database& database, std::int64_t from) {
  SQLite::Transaction transaction = database.begin_writing();
  for (std::int64_t step = from; step < kSchemaVersion; ++step) database.sqlite().exec(kMigrations[step]);
  database.sqlite().exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kSchemaVersion));
  transaction.commit();
}

}  // namespace

void check_pages(Database& database) {
  Rows findings = database.query("PRAGMA quick_check(1)");
  const std::string finding = findings.next() ? findings.bytes(0) : "";
  if (finding != "ok") throw_damaged(database.file(), finding.substr(finding.rfind('\n') + 1));
}

std::unique_ptr<Database> open_for_server(const std::filesystem::path& file) {
  if (!make_private_file(file) && (errno != EEXIST || ::access(file.c_str(), R_OK | W_OK) != 0)) {
    throw StoreError(Fault::Unusable, fmt::format("cannot write the database {}: {}", shown(file),
                                                  std::generic_category().message(errno)));
  }
  return explaining(file, [&] {
    auto database = open_untouched(file);
    const std::int64_t version = checked_version(*database);
    check_pages(*database);
    if (version < kSchemaVersion) migrate(*database, version);
    configure(*database);
    return database;
  });
}

std::unique_ptr<Database> open_for_operator(const std::filesystem::path& file) {
  if (::access(file.c_str(), R_OK) != 0) {
    if (errno == ENOENT)
      throw StoreError(Fault::Missing, fmt::format("there is no database {}", shown(file)));
    throw StoreError(Fault::Unusable, fmt::format("cannot read the database {}: {}", shown(file),
                                                  std::generic_category().message(errno)));
  }
  return explaining(file, [&] {
    auto database = open_untouched(file);
    if (checked_version(*database) < kSchemaVersion) {
      throw StoreError(
          Fault::Unusable,
          fmt::format("the database {} is empty or of an older version; start the server on it first",
                      shown(file)));
    }
    configure(*database);
    return database;
  });
}

}  // namespace tenwide::store
