#pragma once

#include <filesystem>
#include <system_error>

#include "common/base/file_descriptor.hpp"

namespace tenwide::files {

/// An exclusive advisory lock between processes. The kernel releases it however the process ends.
class FileLock {
 public:
  /// Waits for FILE.lock beside `file`, which is itself replaced too often to carry a lock. If FILE.lock
  /// cannot be made it holds nothing, since `file` cannot be replaced there either.
  explicit FileLock(const std::filesystem::path& file);
  /// Locks the file or folder itself, opened with these flags of open(2), and does not wait. If another holds
  /// the lock, `error` is operation_would_block.
  FileLock(const std::filesystem::path& path, int open_flags, std::error_code& error);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::error_code acquire(const std::filesystem::path& path, int open_flags, int lock_flags);

  FileDescriptor file_;
};

}  // namespace tenwide::files
