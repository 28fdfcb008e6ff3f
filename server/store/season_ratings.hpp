#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/database.hpp"

/// Each player's rating as it stood after their last rated match in each season.
namespace tenwide::store {

/// What rating a match, or taking that back, has just done to a player's rating.
struct RatingMove {
  RowId player = 0;
  std::string mode;
  std::int64_t revision = 0;
  std::int64_t finished_at = 0;  ///< Of the match.
  std::optional<RowId> season;   ///< The same.
  bool played_in_later_season = false;
  double change = 0;
};

/// A rating carries on, so a match of an earlier time moves it in every season since.
void move_season_ratings(Database& database, const RatingMove& move);

/// A row if so.
Rows shown_with_a_season_rating(Database& database, RowId game);

}  // namespace tenwide::store
