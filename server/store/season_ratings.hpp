#pragma once

#include <cstdint>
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
  double before = 0;
  double after = 0;
  bool provisional = false;
};

/// A rating carries on, so a match of an earlier time moves it in every season since.
void move_season_ratings(Database& database, const RatingMove& move);

bool shown_with_a_season_rating(Database& database, RowId game);

}  // namespace tenwide::store
