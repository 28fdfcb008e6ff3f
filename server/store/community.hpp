#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// What holds for the whole server: its moderators and its settings.
namespace tenwide::store {

inline constexpr std::string_view kChatSetting = "chat";
/// The address of the server's page, as the last server to run on the folder gave it.
inline constexpr std::string_view kLinkSetting = "link";
/// Holds the id of the player who was erased last, until SQLite's file has been rewritten.
inline constexpr std::string_view kUnrewrittenSetting = "unrewritten";

std::optional<std::string> setting(Database& database, std::string_view key);
void set_setting(Database& database, std::string_view key, std::string_view value);

bool is_chat_off(Database& database);
bool is_moderator(Database& database, RowId player);

CommunityState community_state(Database& database);

}  // namespace tenwide::store
