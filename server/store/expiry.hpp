#pragma once

#include <cstdint>
#include <optional>

#include "server/store/act.hpp"
#include "server/store/database.hpp"

/// What ends with time. docs/moderation.md states the same periods.
namespace tenwide::store {

inline constexpr std::int64_t kRemovalKeptMs = 7 * kMsPerDay;
/// From when it was made, whether it is open or closed.
inline constexpr std::int64_t kReportKeptMs = 90 * kMsPerDay;
inline constexpr std::int64_t kLogKeptMs = 365 * kMsPerDay;

/// When `expire` next has something to do.
std::optional<std::int64_t> next_expiry(Database& database);

/// Lifts the bans and mutes that have run out, and deletes what has been kept long enough.
void expire(Database& database, std::int64_t now);

}  // namespace tenwide::store
