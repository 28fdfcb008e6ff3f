#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>

namespace tenwide::store {

inline constexpr std::string_view kDatabaseName = "tenwide.db";

/// docs/storage.md states the rule that these two bound.
struct Retention {
  /// For the latest replays. Those that a leaderboard shows, or might, are kept besides.
  std::int64_t replay_mib = 1024;
  /// Results that are kept after their replays have been dropped.
  std::int64_t old_results = 5'000'000;
};

struct Options {
  Retention retention;
  /// How long a write waits for another process's lock before it is answered "not stored".
  int lock_wait_ms = 250;
  /// In a cluster: the number that the Roster gave this node.
  std::int64_t node = 0;
  /// If not 0, the database acts as on a full disk at this many pages of 4 KiB.
  std::int64_t most_pages = 0;
  /// Told, on the store's thread, when storage starts to fail and why, when it works again, and of each
  /// flagged game.
  std::function<void(std::string_view)> log;
  /// Told, on the store's thread, how long each write took, from asking for the lock until it was on disk.
  std::function<void(std::chrono::duration<double>)> committed;
  /// Told, on the store's thread, of each entry in the moderation log and each report.
  std::function<void(std::string_view)> note;
  /// Milliseconds since 1970, for what ends with time. The system's clock if it is empty.
  std::function<std::int64_t()> clock;
};

}  // namespace tenwide::store
