#include "server/store/admin.hpp"

#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "server/store/act_log.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/codes.hpp"
#include "server/store/community.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"
#include "server/store/secrets.hpp"

namespace tenwide::store {
namespace {

/// The first of Ada~1, Ada~2 and so on that is free, with as much of the name as the rules allow.
text::Name retired_name(Database& database, const text::Name& name) {
  std::u32string stem = text::decode(name.shown).value_or(U"");
  for (int number = 1;;) {
    const auto retired = text::parse_name(fmt::format("{}~{}", text::encode(stem), number));
    if (!retired && !stem.empty()) {
      stem.pop_back();
    } else if (retired && !player_by_key(database, retired->key)) {
      return *retired;
    } else {
      ++number;
    }
  }
}

}  // namespace

ActResult moderate(const Location& location, const pb::Moderate& act, std::int64_t now) {
  const Act checked = checked_act(act);
  ActResult result;
  as_operator(location, now,
              [&](Database& database) { result = do_act(database, checked, std::nullopt, now); });
  return result;
}

bool chat_is_off(const Location& location) {
  bool off = false;
  as_operator(location, present_time(), [&](Database& database) { off = is_chat_off(database); });
  return off;
}

Release release(const Location& location, const text::Name& name) {
  Release released;
  const std::int64_t now = present_time();
  as_operator(location, now, [&](Database& database) {
    const Player player = holder_of(database, name);
    const text::Name retired = retired_name(database, player.name);
    database.run("UPDATE players SET key = ?, name = ?, secret_sha256 = NULL WHERE id = ?", retired.key,
                 retired.shown, player.id);
    drop_added_devices(database, player.id);
    drop_codes(database, player.id);
    database.run("DELETE FROM moderators WHERE player = ?", player.id);
    database.run("INSERT INTO released_names VALUES (?, ?) ON CONFLICT DO NOTHING", name.key, player.id);
    log_act(database, {now, "release", name.key, player.name.shown});
    released = {player.name.shown, retired.shown, player.banned};
  });
  return released;
}

}  // namespace tenwide::store
