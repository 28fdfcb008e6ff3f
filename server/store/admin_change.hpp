#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/location.hpp"
#include "server/store/players.hpp"

/// What the operator's commands that write have in common. These throw StoreError.
namespace tenwide::store {

/// Does the work in one transaction, after any migration that the database needs and whatever has run out.
void as_operator(const Location& location, std::int64_t now, const std::function<void(Database&)>& work);

/// The same, with the entry in the moderation log that tells a running server of the change.
void apply_admin_change(const Location& location, std::string_view command, std::string_view subject,
                        const std::function<void(Database&)>& change);

RowId finished_game(Database& database, const std::string& game_id);
/// The player who holds a name now.
Player holder_of(Database& database, const text::Name& name);

}  // namespace tenwide::store
