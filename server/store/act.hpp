#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/store/community_requests.hpp"
#include "server/store/error.hpp"

/// What a moderator or the operator asks for, checked as far as it can be without a database. These throw
/// StoreError, with the fault Invalid.
namespace tenwide::store {

inline constexpr std::int64_t kMsPerDay = std::int64_t{24} * 60 * 60 * 1000;
inline constexpr std::int64_t kLongestTermMs = 3650 * kMsPerDay;

struct Act {
  pb::Moderate::Act kind = pb::Moderate::NONE;
  /// In its one spelling: the key of a name, a range, an id, or a list's filter in lower case.
  std::string subject;
  text::Name name;    ///< If the subject is a player's or a room's.
  ip::IpRange range;  ///< If the subject is one.
  std::int64_t report = 0;
  std::string reason;       ///< Or what is said.
  std::int64_t for_ms = 0;  ///< Of a ban, a mute or a drain.
  std::uint32_t offset = 0;
};

Act checked_act(const pb::Moderate& asked);

text::Name checked_name(std::string_view typed);
std::string checked_reason(std::string_view typed);
/// In lower case and without spaces. What is no id at all stays as it is, and is then not found.
std::string tidy_game_id(std::string_view typed);

/// Whether it changes nothing.
bool is_list(pb::Moderate::Act kind);

/// How the log spells an act, such as "remove-game".
std::string command_of(pb::Moderate::Act kind);
/// NONE for a command that is no act.
pb::Moderate::Act act_of(std::string_view command);

}  // namespace tenwide::store
