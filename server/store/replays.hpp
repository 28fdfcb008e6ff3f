#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// Replay files, stored in parts: SQLite reaches a place in one value only by walking all that is before it.
namespace tenwide::store {

/// The size of the file of a row of `replays`.
inline constexpr std::string_view kReplaySizeSql =
    "coalesce((SELECT start + length(bytes) FROM replay_parts WHERE replay_parts.game = replays.game"
    " ORDER BY start DESC LIMIT 1), length(file))";

void store_replay(Database& database, RowId game, std::string_view file);

/// Nothing if the game has no replay.
std::optional<std::string> stored_replay(Database& database, RowId game);
std::optional<std::int64_t> replay_size(Database& database, RowId game);

/// Its cost depends on the size of the part alone.
ReplayFound replay_part(Database& database, const FindReplay& request);

/// For the migration from schema 1, which has each file as one value.
void split_long_replays(Database& database);

}  // namespace tenwide::store
