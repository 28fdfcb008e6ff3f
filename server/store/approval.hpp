#pragma once

#include <string>
#include <vector>

#include "server/store/admin.hpp"
#include "server/store/database.hpp"

/// Judging a game that is stored already.
namespace tenwide::store {

/// By seat. Without its replay, a game is judged by its speed alone.
std::vector<pb::Flag> flags_of_stored(Database& database, RowId game);
/// Approved or not.
bool has_flag_row(Database& database, RowId game);

/// Counts a game as a person's, for good. Throws StoreError if nothing suggests that it is not.
Approval approve_game(Database& database, RowId game, const std::string& game_id);

}  // namespace tenwide::store
