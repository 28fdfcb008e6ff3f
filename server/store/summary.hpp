#pragma once

#include <optional>
#include <string>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

/// Nothing if there is no such finished game.
std::optional<GameSummary> summary_of(Database& database, const std::string& game_id);

/// From the columns name, bot, place, ending, lines, score, attack, pieces and time_ms, starting at `first`.
pb::Standing standing_in(const Rows& row, int first);

}  // namespace tenwide::store
