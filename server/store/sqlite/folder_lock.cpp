#include "server/store/sqlite/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <system_error>

#include "server/store/database.hpp"

namespace tenwide::store {

FolderLock::FolderLock(const std::filesystem::path& folder, std::string_view advice) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) lock_.emplace(folder, O_RDONLY | O_DIRECTORY, error);
  if (!error) return;
  if (error == std::errc::operation_would_block) {
    throw StoreError(StoreFault::InUse,
                     advice.empty()
                         ? fmt::format("another server is already using the folder {}", shown(folder))
                         : fmt::format("a server is using the folder {}; {}", shown(folder), advice));
  }
  throw StoreError(StoreFault::Unusable,
                   fmt::format("cannot use the folder {}: {}", shown(folder), error.message()));
}

}  // namespace tenwide::store
