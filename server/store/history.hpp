#pragma once

#include "proto/replay.pb.h"
#include "server/store/database.hpp"

/// Keeps each player's list of games, and the counts that outlast those games. profile.hpp reads them.
namespace tenwide::store {

/// For a game whose seats have just been stored.
void add_to_history(Database& database, RowId game, const pb::Replay& replay, bool unlisted);
/// Before an operator deletes a game. Retention does not call it, so old games stay counted.
void uncount_game(Database& database, RowId game);
/// Adds `change` to the wins, draws or losses of a seat's player, for an outcome of 1, 0.5 or 0.
void count_rated_meeting(Database& database, RowId game, int seat, double outcome, int change);

}  // namespace tenwide::store
