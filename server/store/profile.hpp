#pragma once

#include <optional>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// Nothing if nobody has the name, or it is banned.
std::optional<pb::Profile> profile_of(Database& database, const FindProfile& request);

}  // namespace tenwide::store
