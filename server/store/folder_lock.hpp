#pragma once

#include <filesystem>
#include <string_view>

namespace tenwide::store {

/// Keeps a second server out of a folder, which it makes if need be. It leaves no file behind, and the kernel
/// lets go however the process ends.
class FolderLock {
 public:
  /// Throws StoreError. `advice` is for a command that finds a server running.
  explicit FolderLock(const std::filesystem::path& folder, std::string_view advice = "");
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

}  // namespace tenwide::store
