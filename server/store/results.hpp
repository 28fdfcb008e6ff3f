#pragma once

#include <optional>
#include <span>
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

enum class Entered : std::uint8_t { Yes, No, TakenOver };

/// Stores each game that has no result yet, with its replay, flags, score and ratings. It does nothing for
/// one that has, or whose record describes no match or needs events that the journal lacks.
std::vector<Entered> record_results(Database& database, Journal& journal,
                                    std::span<const Record* const> records);

/// What the tables say of a game: its replay without the seed and the events.
pb::Replay standings_of(Database& database, RowId game);

}  // namespace tenwide::store
