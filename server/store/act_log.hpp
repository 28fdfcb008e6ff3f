#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/list_page.hpp"
#include "server/store/requests.hpp"

/// The moderation log. It is also how a running server hears of a change.
namespace tenwide::store {

/// What the log calls a ban or a mute that has run out, after the command that made it.
inline constexpr std::string_view kEndedSuffix = "-ended";

struct LoggedAct {
  std::int64_t at_ms = 0;
  std::string command;
  std::string subject;  ///< Of a name, its key.
  std::string shown;    ///< The subject as people spell it, if that differs.
  std::string actor;    ///< Empty for the operator.
  std::string reason;
  std::int64_t until_ms = 0;
};

void log_act(Database& database, const LoggedAct& act);

pb::Moderated list_acts(Database& database, const ListPage& page, std::int64_t now);

/// What the entries after `last` mean for a running server, if there are any. Moves `last` past them, and
/// gives `note` a line about each.
std::optional<AdminChanges> changes_after(Database& database, RowId& last,
                                          const std::function<void(std::string_view)>& note);

}  // namespace tenwide::store
