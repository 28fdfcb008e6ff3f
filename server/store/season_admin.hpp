#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/text/name.hpp"
#include "proto/protocol.pb.h"
#include "server/store/location.hpp"

/// The operator's commands for seasons. They throw StoreError, as those of admin.hpp do.
namespace tenwide::store {

/// Ends the season under way, and returns its name, which is empty if there was none. The new one starts now,
/// or `at` so many milliseconds since 1970. Its name must be neither "current" nor "all".
std::string start_season(const Location& location, const text::Name& name,
                         std::optional<std::int64_t> at = {});

/// The latest first.
std::vector<pb::Season> seasons_in(const Location& location);

}  // namespace tenwide::store
