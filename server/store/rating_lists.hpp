#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// Reads the leaderboard of ratings, for all time or for a season.
namespace tenwide::store {

pb::Top top_ratings(Database& database, const TopQuery& query, std::int64_t offset, std::int64_t most);

struct RankedRating {
  std::int64_t rating = 0;
  bool provisional = false;
  std::int64_t rank = 0;
};

/// Nothing unless the leaderboard lists the name.
std::optional<RankedRating> ranked_rating(Database& database, const std::string& key,
                                          const rules::ModeId& mode, std::optional<RowId> season = {});
Later<std::optional<std::int64_t>> eighth_rating(Database& database, const std::string& mode,
                                                 std::int64_t revision);

}  // namespace tenwide::store
