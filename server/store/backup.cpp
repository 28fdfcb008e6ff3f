#include <SQLiteCpp/Backup.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "server/store/admin.hpp"
#include "server/store/options.hpp"
#include "server/store/schema.hpp"

namespace tenwide::store {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_backup(const fs::path& file, std::string_view cause) {
  throw StoreError(Fault::Unusable, fmt::format("cannot back up to {}: {}", shown(file), cause));
}

/// Where the copy goes, through any links.
fs::path checked_target(const fs::path& file, const fs::path& live) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(file, error), error);
  if (error) fail_backup(file, error.message());
  const std::string original = fs::weakly_canonical(live).string();
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
    if (target == original + suffix || fs::equivalent(target, original + suffix, error)) {
      fail_backup(file, "it is the live database");
    }
  }
  if (!target.has_filename() || (fs::exists(target, error) && !fs::is_regular_file(target, error))) {
    fail_backup(file, "it is not a plain file");
  }
  // SQLite would apply that log to the new copy.
  if (fs::exists(target.string() + "-wal", error)) fail_backup(file, "it is a database that is in use");
  fs::create_directories(target.parent_path(), error);
  if (error) fail_backup(file, error.message());
  return target;
}

/// The file that becomes the backup. Its name is fixed, so that backups that were killed do not pile up.
class Draft {
 public:
  explicit Draft(const fs::path& target) : target_(target), path_(target.string() + ".partial") {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (descriptor_ < 0) fail();
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 || !fs::exists(path_)) {
      ::close(descriptor_);
      fail_backup(target_, "another backup is being written to it");
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (!published_) ::unlink(path_.c_str());
    ::close(descriptor_);
  }

  const fs::path& emptied() {
    if (::ftruncate(descriptor_, 0) != 0) fail();
    return path_;
  }

  void publish() {
    if (::fsync(descriptor_) != 0 || ::rename(path_.c_str(), target_.c_str()) != 0) fail();
    published_ = true;
    const int folder = ::open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    ::fsync(folder);
    ::close(folder);
  }

 private:
  [[noreturn]] void fail() const { fail_backup(target_, std::generic_category().message(errno)); }

  fs::path target_;
  fs::path path_;
  int descriptor_ = -1;
  bool published_ = false;
};

std::int64_t copy_database(Database& live, const fs::path& to) {
  Database copy(to, 0);
  copy.sqlite().exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  // In one step, which is one snapshot: a copy in several would start again at each write by the server.
  if (SQLite::Backup(copy.sqlite(), live.sqlite()).executeStep() != SQLITE_DONE) {
    throw SQLite::Exception("the database is locked", SQLITE_BUSY);
  }
  const std::int64_t games = *copy.number("SELECT count(*) FROM games");
  // The copy is then one file, which reading leaves as it is.
  copy.sqlite().exec("PRAGMA journal_mode = DELETE");
  return games;
}

}  // namespace

std::int64_t back_up(const fs::path& folder, const fs::path& file) {
  const auto live = open_for_operator(folder / kDatabaseName);
  Draft draft(checked_target(file, live->file()));
  // A damaged database must not replace the last good backup.
  explaining(live->file(), [&] { check_pages(*live); });
  try {
    const std::int64_t games = copy_database(*live, draft.emptied());
    draft.publish();
    return games;
  } catch (const SQLite::Exception& error) {
    fail_backup(file, error.what());
  }
}

}  // namespace tenwide::store
