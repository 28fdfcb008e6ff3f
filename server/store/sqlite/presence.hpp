#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "common/base/file_descriptor.hpp"

namespace tenwide::store {

/// Shows commands that a server is running on a folder. They cannot ask the FolderLock: to test that is to
/// take it, which would turn away a server that was starting just then.
class Presence {
 public:
  explicit Presence(const std::filesystem::path& folder);

 private:
  FileDescriptor folder_;
};

/// A number that differs for each run of a server. Nothing if none is running.
std::optional<std::int64_t> running_server(const std::filesystem::path& folder);

}  // namespace tenwide::store
