#include "server/store/postgres/shared_schema.hpp"

#include <fmt/format.h>

#include "server/store/location.hpp"
#include "server/store/postgres/shared_migrations.hpp"

namespace tenwide::store {
namespace {

constexpr auto kSharedVersion = static_cast<std::int64_t>(kSharedMigrations.size());

/// 0 if there is no schema.
std::int64_t shared_version(SharedDatabase& database) {
  // Not by to_regclass, whose cache may be from before another node made the tables.
  if (!database.number(
          "SELECT 1 FROM pg_tables WHERE tablename = 'tenwide_schema' AND schemaname = current_schema()"))
    return 0;
  const std::int64_t version = database.number("SELECT version FROM tenwide_schema").value_or(0);
  if (version <= kSharedVersion) return version;
  throw StoreError(StoreFault::Newer,
                   fmt::format("the database {} is from a newer Tenwide: its schema is version {}, and this "
                               "program knows up to {}",
                               database.name(), version, kSharedVersion));
}

}  // namespace

std::unique_ptr<SharedDatabase> open_shared(const std::string& url, SharedDatabase::Use use,
                                            std::int64_t node) {
  auto database = std::make_unique<SharedDatabase>(url, use, node);
  if (translate_errors(*database, [&] { return shared_version(*database); }) == kSharedVersion)
    return database;
  throw StoreError(
      StoreFault::Missing,
      fmt::format("the database {} has no tables of this version of Tenwide; start a node on it first",
                  database->name()));
}

void make_shared_schema(SharedDatabase& database) {
  const std::int64_t from = shared_version(database);
  if (from == kSharedVersion) return;
  if (from == 0 && database.number("SELECT 1 FROM pg_tables WHERE schemaname = current_schema()")) {
    throw StoreError(StoreFault::Foreign,
                     fmt::format("the database {} has another program's tables; give Tenwide an empty one",
                                 database.name()));
  }
  if (!database.number("SELECT 1 WHERE current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII')")) {
    throw StoreError(StoreFault::Unusable,
                     fmt::format("the database {} cannot hold every name; make it with the encoding UTF8",
                                 database.name()));
  }
  for (std::int64_t step = from; step < kSharedVersion; ++step) database.script(kSharedMigrations.at(step));
  database.run("UPDATE tenwide_schema SET version = ?", kSharedVersion);
}

void make_database(const std::string& url) {
  SharedDatabase database(url, SharedDatabase::Use::Command);
  translate_errors(database, [&] {
    // Without the lock if it can be, since that holds up every node's writes.
    if (shared_version(database) == kSharedVersion) return;
    Transaction transaction = database.begin_writing();
    make_shared_schema(database);
    transaction.commit();
  });
}

}  // namespace tenwide::store
