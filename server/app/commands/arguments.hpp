#pragma once

#include <cstdint>
#include <string>

#include "common/text/name.hpp"
#include "server/app/commands/command_line.hpp"
#include "server/store/admin.hpp"

/// The operands and flags that several commands take.
namespace tenwide::app {

inline constexpr const char* kNameHelp = "In any letter case. Put -- before one that starts with a dash";
inline constexpr const char* kReasonHelp = "Up to 200 characters. The player is told, and the log keeps it";

/// The operand NAME.
text::Name name_argument(const Call& call);

/// The milliseconds of --for, which are more than 0 unless `zero_allowed`.
std::int64_t duration_argument(const Call& call, std::int64_t otherwise, bool zero_allowed = false);

pb::Moderate act_with(pb::Moderate::Act kind, const std::string& subject = "", const std::string& text = "",
                      std::int64_t for_ms = 0);

/// Does it now, on the call's database.
store::ActResult moderate(const Call& call, const pb::Moderate& act);

}  // namespace tenwide::app
