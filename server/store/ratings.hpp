#pragma once

#include <array>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// The leaderboard of rated matches.
namespace tenwide::store {

/// Moves both players' ratings by a stored match of two. `players` is by seat.
void rate_match(Database& database, RowId game, rules::Mode mode, const pb::Replay& replay,
                const std::array<RowId, 2>& players);

/// Takes back the points that a match moved, if it was rated. Later matches are not worked out again.
void unrate_match(Database& database, RowId game);

/// Whether it is the match that stands beside some player's rating.
bool shown_with_a_rating(Database& database, RowId game);

pb::Top top_ratings(Database& database, const TopQuery& query);

}  // namespace tenwide::store
