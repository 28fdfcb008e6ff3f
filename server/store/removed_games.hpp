#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/database.hpp"

/// A removed game is kept for a week in tables that nothing else reads, so that it can be put back.
namespace tenwide::store {

/// Takes a finished game out of everything, and takes back what it did to any rating.
void remove_game(Database& database, RowId game, std::int64_t now);

/// The row of a game that can still be put back.
std::optional<RowId> removed_game(Database& database, const std::string& game_id, std::int64_t now);
bool played_in_removed(Database& database, RowId game, RowId player);

/// Stores it again under the same row, and gives back the rating points that it had moved.
void restore_game(Database& database, RowId game);

}  // namespace tenwide::store
