#include <SQLiteCpp/Backup.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <system_error>

#include "common/files/atomic_file.hpp"
#include "common/text/format.hpp"
#include "server/store/admin.hpp"
#include "server/store/copy_file.hpp"
#include "server/store/options.hpp"
#include "server/store/players.hpp"
#include "server/store/sqlite/folder_lock.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {
namespace {

namespace fs = std::filesystem;

std::int64_t copy_database(FileDatabase& source, const fs::path& to) try {
  FileDatabase copy(to, 0);
  copy.sqlite().exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  // In one step, which is one snapshot: a copy in several would start again at each write by the server.
  if (SQLite::Backup(copy.sqlite(), source.sqlite()).executeStep() != SQLITE_DONE) {
    throw SQLite::Exception("the database is locked", SQLITE_BUSY);
  }
  const std::int64_t games = *copy.number("SELECT count(*) FROM games");
  // The copy is then one file, which reading leaves as it is.
  copy.sqlite().exec("PRAGMA journal_mode = DELETE");
  return games;
} catch (const SQLite::Exception& error) {
  throw CopyError(error_in(to, error).what());
} catch (const DatabaseError& error) {
  throw CopyError(error.what());
}

std::unique_ptr<FileDatabase> open_checked(const fs::path& file) {
  auto database = open_file_for_reading(file);
  translate_file_errors(file, [&] { check_integrity(*database); });
  return database;
}

fs::path new_set_aside_folder(const fs::path& parent) {
  std::string name = "set-aside-" + text::iso_time(present_time());
  std::erase(name, ':');
  for (int number = 1;; ++number) {
    fs::path folder = parent / (number == 1 ? name : fmt::format("{}-{}", name, number));
    std::error_code error;
    if (fs::create_directory(folder, parent, error)) return folder;
    if (error != std::errc::file_exists) require_no(error);
  }
}

/// Gives the database's files a second name in a new folder, so that at no moment is there no database.
/// Returns the new name of the database, or an empty path if there were no files.
fs::path set_aside(const fs::path& live) {
  fs::path kept;
  const auto keep = [&](const char* suffix) {
    const std::string file = live.string() + suffix;
    std::error_code error;
    if (!fs::exists(file, error)) return require_no(error);
    if (kept.empty()) kept = new_set_aside_folder(live.parent_path()) / live.filename();
    const std::string second_name = kept.string() + suffix;
    fs::create_hard_link(file, second_name, error);
    if (error) fs::copy_file(file, second_name, error);
    require_no(error);
    files::sync_to_disk(second_name);
  };
  keep("");
  std::ranges::for_each(kCompanionSuffixes, keep);
  if (!kept.empty()) files::sync_to_disk(kept.parent_path());
  files::sync_to_disk(live.parent_path());
  return kept;
}

}  // namespace

std::int64_t back_up(const fs::path& folder, const fs::path& file) try {
  // A damaged database must not replace the last good backup.
  const auto live = open_checked(folder / kDatabaseName);
  PartialCopy copy(checked_target(file, live->file()));
  const std::int64_t games = copy_database(*live, copy.path());
  copy.commit();
  return games;
} catch (const CopyError& error) {
  throw StoreError(StoreFault::Unusable, fmt::format("cannot back up to {}: {}", shown(file), error.what()));
}

Restored restore(const fs::path& folder, const fs::path& backup) try {
  const fs::path live = resolved(folder / kDatabaseName);
  refuse_if_live(resolved(backup), live);
  if (same_file(resolved(backup), live.string() + kPartialSuffix))
    throw CopyError("give it another name first");
  const auto source = open_checked(backup);
  const FolderLock lock(folder, "stop it before you restore");

  PartialCopy copy(live);
  Restored restored{.games = copy_database(*source, copy.path())};
  copy.give_to_owner_of(fs::exists(live) ? live : folder);
  restored.set_aside = set_aside(live);
  std::error_code error;
  // After a crash here, a server would refuse the copy beside an old log, but would apply an old journal to
  // it.
  fs::remove(live.string() + "-journal", error);
  require_no(error);
  copy.commit();
  for (const char* suffix : kCompanionSuffixes) {
    fs::remove(live.string() + suffix, error);
    require_no(error);
  }
  files::sync_to_disk(live.parent_path());
  return restored;
} catch (const CopyError& error) {
  throw StoreError(StoreFault::Unusable,
                   fmt::format("cannot restore {} into {}: {}", shown(backup), shown(folder), error.what()));
}

}  // namespace tenwide::store
