#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "common/text/name.hpp"
#include "server/store/community_requests.hpp"
#include "server/store/error.hpp"
#include "server/store/location.hpp"

/// What an operator can do to the database, whether or not a server is running on it. A server
/// hears of each change in an AdminChanges. All of these throw StoreError, and then have changed nothing.
namespace tenwide::store {

/// Only for SQLite, as `restore` is. Replaces `file`, in one step, with a copy of one moment. Returns the
/// number of games in it.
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
Audit audit(const Location& location, const AuditReport& report);
/// The same for a backup, which it leaves as it is.
Audit audit_file(const std::filesystem::path& file, const AuditReport& report);

enum class Approval { Ranked, Rated, Unranked, AlreadyApproved };

/// What came of an act. Each kind fills in the fields that apply to it.
struct ActResult {
  pb::Moderated answer;
  bool changed = false;  ///< False if it was so already.
  std::string name;      ///< As it was spelt when claimed.
  bool claimed = false;
  Sanction terms;
  bool renewed = false;    ///< The terms replace those of an earlier ban or mute.
  std::int64_t games = 0;  ///< The ranked games hidden, or shown again.
  std::string wider_ban;   ///< A banned range that holds the one that was unbanned.
  Approval approval = Approval::AlreadyApproved;
};

/// Does what a moderator can, without a moderator's limits. An act on the running server is only logged.
ActResult moderate(const Location& location, const pb::Moderate& act, std::int64_t now);

/// Has the running server do an act, at most once, and waits for its answer. It does not log the act. In a
/// cluster it goes to `node`, or else to any, which has the others do it too unless it is a drain.
pb::Moderated give_order(const Location& location, const pb::Moderate& act, std::int64_t node = 0);

/// Whether the operator or a moderator has turned chat off.
bool chat_is_off(const Location& location);

struct Release {
  std::string name;
  std::string retired_as;
  bool banned = false;  ///< The retired name still is.
};

/// Frees a name for a new claim. Its games and rating move to a retired name, which nobody can claim.
Release release(const Location& location, const text::Name& name);

}  // namespace tenwide::store
