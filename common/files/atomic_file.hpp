#pragma once

#include <sys/types.h>

#include <filesystem>

#include "common/base/file_descriptor.hpp"

namespace tenwide::files {

/// A temporary file that replaces its target in one step: after a crash the target is whole, either old or
/// new. Unless it is committed, it is removed. Failures are thrown as std::system_error.
class AtomicFile {
 public:
  /// Opens `temporary` empty, for writing. It must be in the target's folder. `open_flags` are added to those
  /// of open(2), and `mode` is for a file that is new.
  AtomicFile(std::filesystem::path target, std::filesystem::path temporary, int open_flags, mode_t mode);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  [[nodiscard]] const FileDescriptor& descriptor() const { return file_; }
  [[nodiscard]] const std::filesystem::path& path() const { return temporary_; }

  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  FileDescriptor file_;
  bool committed_ = false;
};

/// Flushes a file, or a folder's list of names. It ignores failure, since some file systems cannot do it.
void sync_to_disk(const std::filesystem::path& path);

}  // namespace tenwide::files
