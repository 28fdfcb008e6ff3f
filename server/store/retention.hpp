#pragma once

#include "server/store/database.hpp"
#include "server/store/options.hpp"

/// Every stored replay is either evictable, and so counted against the budget, or held: by a leaderboard,
/// for review, or by a report.
namespace tenwide::store {

/// For a new game, and for one that may no longer be held.
void make_evictable(Database& database, RowId game);

/// Drops the oldest of what is over budget, a few games at a time, so that lowering a budget stalls nothing.
void trim(Database& database, const Retention& retention);

}  // namespace tenwide::store
