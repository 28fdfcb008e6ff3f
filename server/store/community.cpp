#include "server/store/community.hpp"

#include "server/store/sanctions.hpp"
#include "server/store/seasons.hpp"

namespace tenwide::store {

std::optional<std::string> setting(Database& database, std::string_view key) {
  Rows row = database.query("SELECT value FROM settings WHERE key = ?", key);
  return row.next() ? std::optional(row.bytes(0)) : std::nullopt;
}

void set_setting(Database& database, std::string_view key, std::string_view value) {
  database.run("INSERT INTO settings VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
               key, value);
}

bool is_chat_off(Database& database) {
  return setting(database, kChatSetting) == "off";
}

bool is_moderator(Database& database, RowId player) {
  return database.number("SELECT 1 FROM moderators WHERE player = ?", player).has_value();
}

CommunityState community_state(Database& database) {
  CommunityState state;
  add_sanctions(database, state);
  for (Rows rows =
           database.query("SELECT key FROM moderators JOIN players ON id = player WHERE banned = FALSE");
       rows.next();) {
    state.moderators.insert(rows.bytes(0));
  }
  state.chat_off = is_chat_off(database);
  state.seasons = all_seasons(database);
  return state;
}

}  // namespace tenwide::store
