#include "server/store/sqlite/presence.hpp"

#include <fcntl.h>

#include <random>

namespace tenwide::store {
namespace {

FileDescriptor open_folder(const std::filesystem::path& folder) {
  return FileDescriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

Presence::Presence(const std::filesystem::path& folder) : folder_(open_folder(folder)) {
  // A lock on a range can be looked at without being taken, and where it starts tells one run from the next.
  struct flock range{};
  range.l_type = F_RDLCK;
  range.l_start = std::random_device()() >> 1U;
  range.l_len = 1;
  // On a file system without such locks, the server runs all the same, but commands do not find it.
  ::fcntl(folder_.get(), F_OFD_SETLK, &range);
}

std::optional<std::int64_t> running_server(const std::filesystem::path& folder) {
  struct flock range{};
  range.l_type = F_WRLCK;
  if (::fcntl(open_folder(folder).get(), F_OFD_GETLK, &range) != 0 || range.l_type == F_UNLCK)
    return std::nullopt;
  return range.l_start;
}

}  // namespace tenwide::store
