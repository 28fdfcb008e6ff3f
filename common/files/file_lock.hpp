#pragma once

#include <filesystem>

namespace tenwide::files {

/// Makes programs take turns at a file, through FILE.lock beside it. It waits for its turn. Where no lock can
/// be made it holds nothing, since the file cannot be replaced there either.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_ = -1;
};

}  // namespace tenwide::files
