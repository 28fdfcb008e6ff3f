#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "common/files/file_lock.hpp"

namespace tenwide::store {

/// Keeps a second server out of a folder, which it makes if need be. It locks the folder itself, as every
/// release does, and so leaves no file behind.
class FolderLock {
 public:
  /// Throws StoreError. `advice` is for a command that finds a server running.
  explicit FolderLock(const std::filesystem::path& folder, std::string_view advice = "");

 private:
  std::optional<files::FileLock> lock_;
};

}  // namespace tenwide::store
