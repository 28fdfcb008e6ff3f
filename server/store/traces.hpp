#pragma once

#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/players.hpp"

/// Finds what is kept about a player where no column has their id. Export and erase share it.
namespace tenwide::store {

/// Throws StoreError unless the name is claimed, retired or banned.
Player known_player(Database& database, const text::Name& name);

/// The retired names of those who had this name before.
std::vector<std::string> earlier_holders(Database& database, const std::string& key);

/// Rows of `amendments`, the earliest first.
struct LogTraces {
  std::vector<RowId> about;  ///< About the player or one of their games.
  std::vector<RowId> by;
};

/// The log knows a player only by name. With `whoever_had_it`, all that has the present name counts as
/// theirs.
LogTraces log_traces(Database& database, const Player& player, bool whoever_had_it);

/// Of their name, or of a game that they alone played.
std::vector<RowId> reports_about(Database& database, RowId player);

}  // namespace tenwide::store
