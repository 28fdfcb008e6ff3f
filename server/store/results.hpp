#pragma once

#include <optional>
#include <string>

#include "server/store/database.hpp"
#include "server/store/journal.hpp"
#include "server/store/requests.hpp"

/// Finished games and their replays.
namespace tenwide::store {

std::optional<RowId> game_by_id(Database& database, std::string_view game_id);

/// Stores a game that has no result yet, with its replay, score and ratings. Does nothing if the record
/// describes no match, or needs events that the journal lacks.
void record_result(Database& database, Journal& journal, const Record& record);

Recorded result_of(Database& database, const std::string& game_id);

ReplayFound replay_part(Database& database, const FindReplay& request);

}  // namespace tenwide::store
