#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/journal.hpp"
#include "server/store/requests.hpp"

/// Finished games.
namespace tenwide::store {

/// A game's clock may be this far ahead of the server's.
inline constexpr std::int64_t kClockLeadMs = 100;

/// Not counting pauses, and never before the true start.
std::int64_t start_of(const pb::Replay& replay);

std::optional<RowId> game_by_id(Database& database, std::string_view game_id);

/// By seat. A practice game claims nothing, and so is not judged.
std::vector<pb::Flag> flags_of(const pb::Replay& replay);

/// Stores a game that has no result yet, with its replay, flags, score and ratings. Returns false, having
/// done nothing, if it has one, or the record describes no match or needs events that the journal lacks.
bool record_result(Database& database, Journal& journal, const Record& record);

/// What the tables say of a game: its replay without the seed and the events.
pb::Replay standings_of(Database& database, RowId game);

Recorded result_of(Database& database, const std::string& game_id);

}  // namespace tenwide::store
