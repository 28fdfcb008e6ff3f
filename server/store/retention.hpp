#pragma once

#include <string>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/options.hpp"

/// Every stored replay is either evictable, and so counted against the budget, or held: by a leaderboard,
/// for review, or by a report.
namespace tenwide::store {

/// For a new game, and for one that may no longer be held.
void make_evictable(Database& database, RowId game);
/// The statement that does the same for whichever game the SQL expression `game` gives, if any.
std::string sql_to_make_evictable(std::string_view game);

struct NewResults {
  std::int64_t count = 0;
  std::int64_t finished_at = 0;  ///< Of the latest.
};

bool needs_trimming(Database& database, const Retention& retention, const NewResults& results);
/// Drops the oldest of what is over budget, a few games for each new result, so that lowering a budget stalls
/// nothing. In a shared database it needs a transaction of its own.
void trim(Database& database, const Retention& retention, const NewResults& results);

}  // namespace tenwide::store
