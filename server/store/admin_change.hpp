#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"

/// What the operator's commands that write have in common. These throw StoreError.
namespace tenwide::store {

/// Makes the change in one transaction, with any migration that the database needs and the row that tells a
/// running server of it.
void apply_admin_change(const std::filesystem::path& folder, std::string_view command,
                        std::string_view subject, const std::function<void(Database&)>& change);

RowId finished_game(Database& database, const std::string& game_id);

}  // namespace tenwide::store
