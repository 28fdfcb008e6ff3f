#include "common/files/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

namespace tenwide::files {

FileLock::FileLock(const std::filesystem::path& file) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  ignored = acquire(file.string() + ".lock", O_RDWR | O_CREAT, LOCK_EX);
}

FileLock::FileLock(const std::filesystem::path& path, int open_flags, std::error_code& error) {
  error = acquire(path, open_flags, LOCK_EX | LOCK_NB);
}

FileLock::~FileLock() {
  // A child that has forked but not yet run its program shares the lock, so closing alone might not free it.
  if (file_) ::flock(file_.get(), LOCK_UN);
}

std::error_code FileLock::acquire(const std::filesystem::path& path, int open_flags, int lock_flags) {
  file_.reset(::open(path.c_str(), open_flags | O_CLOEXEC, 0600));
  while (file_) {
    if (::flock(file_.get(), lock_flags) == 0) return {};
    if (errno != EINTR) break;
  }
  return {errno, std::generic_category()};
}

}  // namespace tenwide::files
