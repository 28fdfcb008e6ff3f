#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "common/text/name.hpp"

namespace tenwide::store {

/// The names that `release` can free, the latest claim first, whether or not a server is running on the
/// folder. Throws StoreError.
std::vector<text::Name> held_names(const std::filesystem::path& folder, std::size_t most);

}  // namespace tenwide::store
