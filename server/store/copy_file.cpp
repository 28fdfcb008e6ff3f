#include "server/store/copy_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace tenwide::store {

namespace fs = std::filesystem;

void require_no(const std::error_code& error) {
  if (error) throw CopyError(error.message());
}

fs::path resolved(const fs::path& file) {
  std::error_code error;
  fs::path path = fs::weakly_canonical(fs::absolute(file, error), error);
  require_no(error);
  return path;
}

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return one == other || fs::equivalent(one, other, ignored);
}

void refuse_if_live(const fs::path& file, const fs::path& live) {
  const auto is_companion = [&](const char* suffix) { return same_file(file, live.string() + suffix); };
  if (same_file(file, live) || std::ranges::any_of(kCompanionSuffixes, is_companion))
    throw CopyError("it is the live database");
}

fs::path checked_target(const fs::path& file, const fs::path& live) {
  fs::path target = resolved(file);
  refuse_if_live(target, resolved(live));
  std::error_code error;
  if (!target.has_filename() || (fs::exists(target, error) && !fs::is_regular_file(target, error))) {
    throw CopyError("it is not a plain file");
  }
  // SQLite would apply that log to the new copy.
  if (fs::exists(target.string() + "-wal", error)) throw CopyError("it is a database that is in use");
  fs::create_directories(target.parent_path(), error);
  require_no(error);
  return target;
}

PartialCopy::PartialCopy(const fs::path& target) try {
  const fs::path path = target.string() + kPartialSuffix;
  std::error_code error;
  lock_.emplace(path, O_WRONLY | O_CREAT | O_NOFOLLOW, error);
  // It is gone if the other copy finished between our opening and our locking it.
  if (error == std::errc::operation_would_block || (!error && !fs::exists(path))) {
    throw CopyError("another copy is being written to it");
  }
  require_no(error);
  file_.emplace(target, path, 0, 0600);
  // It may have been there already. Some file systems have no modes.
  ::fchmod(file_->descriptor().get(), 0600);
} catch (const std::system_error& error) {
  throw CopyError(error.code().message());
}

void PartialCopy::give_to_owner_of(const fs::path& path) const {
  struct stat owner{};
  if (::geteuid() != 0 || ::stat(path.c_str(), &owner) != 0) return;
  if (::fchown(file_->descriptor().get(), owner.st_uid, owner.st_gid) != 0) {
    throw CopyError(std::generic_category().message(errno));
  }
}

void PartialCopy::commit() try { file_->commit(); } catch (const std::system_error& error) {
  throw CopyError(error.code().message());
}

}  // namespace tenwide::store
