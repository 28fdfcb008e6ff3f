// Rids SQLite's file of what `erase` has deleted.
#include <fmt/format.h>

#include "server/store/community.hpp"
#include "server/store/options.hpp"
#include "server/store/personal_data.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {
namespace {

void rewrite(FileDatabase& database) {
  // The copy that VACUUM makes must not be in memory, nor on some other disk.
  std::string folder;
  for (const char letter : std::filesystem::absolute(database.file()).parent_path().string())
    folder.append(letter == '\'' ? 2 : 1, letter);
  database.sqlite().exec(fmt::format("PRAGMA temp_store = FILE; PRAGMA temp_store_directory = '{}'", folder));
  const int outcome = database.sqlite().tryExec("VACUUM");
  const SQLite::Exception failure(database.sqlite().getHandle(), outcome);
  database.sqlite().exec("PRAGMA temp_store_directory = ''");
  if (outcome != SQLite::OK) throw SQLite::Exception(failure);
  if (database.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0)
    throw StoreError(StoreFault::Unusable,
                     "another program, such as a backup, is still reading the database");
}

}  // namespace

bool awaits_rewriting(const Location& location) {
  if (location.shared()) return false;
  const auto database = open_file_for_admin(location.folder / kDatabaseName);
  return translate_errors(
      *database, [&] { return !needs_migration(*database) && setting(*database, kUnrewrittenSetting); });
}

void rewrite_after_erasing(const std::filesystem::path& folder) {
  const auto database = open_file_for_admin(folder / kDatabaseName);
  translate_file_errors(database->file(), [&] {
    const auto last = setting(*database, kUnrewrittenSetting);
    rewrite(*database);
    database->run("DELETE FROM settings WHERE key = ? AND value = ?", kUnrewrittenSetting, last);
  });
}

}  // namespace tenwide::store
