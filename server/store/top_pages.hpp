#pragma once

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// How far one player's own list goes.
inline constexpr std::int64_t kMostOwnGames = 1000;

/// It skips games whose replays are gone.
pb::Top top_eight(Database& database, const TopQuery& query);
/// A part of a leaderboard, in which a row's rank is the one that a player is told.
pb::Top top_page(Database& database, const TopQuery& query, const TopPage& page);

}  // namespace tenwide::store
