#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// A game belongs to the season in which it finished. A later season has a higher id.
namespace tenwide::store {

/// Its id, or no row before the first season.
Rows season_at(Database& database, std::int64_t time);
/// Nothing for all time. For a name that no season has, an id that none has.
std::optional<RowId> season_of(Database& database, const TopQuery& query);

/// The latest first.
std::vector<pb::Season> all_seasons(Database& database);

}  // namespace tenwide::store
