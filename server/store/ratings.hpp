#pragma once

#include <array>
#include <optional>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// The leaderboard of rated matches. docs/storage.md states its rules.
namespace tenwide::store {

/// Notes that a stored match of two players is one to rate, and whether either gave up early. The
/// pieces of the set's earlier matches count for that too.
void enter_match(Database& database, RowId game, const pb::Replay& replay,
                 std::array<std::int64_t, 2> earlier_pieces);

/// Nothing for a player who has had no rated match.
std::optional<int> shown_rating(Database& database, RowId player, const rules::ModeId& mode);

/// Moves both ratings by a match that was entered and is not rated yet. Returns whether it was such a match.
bool rate_match(Database& database, RowId game);

/// Takes back the points that a match moved, and returns whether it was rated. Later matches are not worked
/// out again.
bool unrate_match(Database& database, RowId game);

/// For a match that has been put back with its seats' ratings: moves the same points again.
void rate_match_as_before(Database& database, RowId game);

/// A row if it is the match that stands beside some player's rating for all time.
Rows shown_with_a_rating(Database& database, RowId game);

/// For the migration from schema 1: finds from the stored matches which opponents each rating rests on.
void count_past_opponents(Database& database);

}  // namespace tenwide::store
