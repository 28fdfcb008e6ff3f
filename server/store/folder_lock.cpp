#include "server/store/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "server/store/database.hpp"

namespace tenwide::store {

FolderLock::FolderLock(const std::filesystem::path& folder, std::string_view advice) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    error.assign(errno, std::generic_category());
    if (descriptor_ >= 0) ::close(descriptor_);
  }
  if (error == std::errc::operation_would_block) {
    throw StoreError(Fault::InUse,
                     advice.empty()
                         ? fmt::format("another server is already using the folder {}", shown(folder))
                         : fmt::format("a server is using the folder {}; {}", shown(folder), advice));
  }
  throw StoreError(Fault::Unusable,
                   fmt::format("cannot use the folder {}: {}", shown(folder), error.message()));
}

FolderLock::~FolderLock() {
  // A child that has forked but not yet run its program shares the lock, so closing alone might not free it.
  ::flock(descriptor_, LOCK_UN);
  ::close(descriptor_);
}

}  // namespace tenwide::store
