#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "common/text/name.hpp"
#include "server/store/error.hpp"

/// What an operator can do to the database in a folder, whether or not a server is running on it. A server
/// hears of each change in an AdminChanges. All of these throw StoreError, and then have changed nothing.
namespace tenwide::store {

/// Replaces `file`, in one step, with a copy of one moment. Returns the number of games in it.
std::int64_t back_up(const std::filesystem::path& folder, const std::filesystem::path& file);

struct Restored {
  std::int64_t games = 0;
  std::filesystem::path set_aside;  ///< The database that was there, if there was one.
};

/// Puts a copy of a backup in the database's place, and keeps that database in a new folder beside it.
/// Refuses while a server runs.
Restored restore(const std::filesystem::path& folder, const std::filesystem::path& backup);

struct Audit {
  std::int64_t verified = 0;
  std::int64_t failed = 0;
  std::int64_t expired = 0;  ///< Their replays were dropped by the rule of retention.
};

using AuditReport = std::function<void(const std::string& game_id, const std::string& fault)>;

/// Plays every stored replay against its stored result, and reports each game that fails.
Audit audit(const std::filesystem::path& folder, const AuditReport& report);
/// The same for a backup, which it leaves as it is.
Audit audit_file(const std::filesystem::path& file, const AuditReport& report);

/// Deletes a finished game and its replay, and takes back what it did to any rating.
void remove_game(const std::filesystem::path& folder, const std::string& game_id);

struct BanChange {
  std::string name;      ///< As it was spelt when claimed.
  bool changed = false;  ///< False if it was so already.
  bool claimed = false;
  std::int64_t games = 0;  ///< The ranked games hidden, or shown again.
};

/// Refuses the name, even one that nobody has claimed, and hides its games and rating.
BanChange ban(const std::filesystem::path& folder, const text::Name& name);
BanChange unban(const std::filesystem::path& folder, const text::Name& name);

struct Release {
  std::string name;
  std::string retired_as;
  bool banned = false;  ///< The retired name still is.
};

/// Frees a name for a new claim. Its games and rating move to a retired name, which nobody can claim.
Release release(const std::filesystem::path& folder, const text::Name& name);

}  // namespace tenwide::store
