#include "server/store/access.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"
#include "server/store/act_log.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/codes.hpp"
#include "server/store/community.hpp"
#include "server/store/secrets.hpp"

namespace tenwide::store {
namespace {

std::vector<Invitation> open_invitations(Database& database, std::int64_t now) {
  std::vector<Invitation> open;
  Rows rows = database.query(
      "SELECT id, made_at_ms, expires_at_ms, uses, used FROM invitations"
      " WHERE used < uses AND expires_at_ms > ? ORDER BY id DESC",
      now);
  while (rows.next())
    open.push_back({rows.integer(0), rows.integer(1), rows.integer(2), rows.integer(3), rows.integer(4)});
  return open;
}

}  // namespace

std::int64_t invite(const Location& location, const text::Code& code, std::int64_t uses, std::int64_t for_ms,
                    std::int64_t now) {
  RowId id = 0;
  as_operator(location, now, [&](Database& database) {
    id = database.insert(
        "INSERT INTO invitations (code_sha256, made_at_ms, expires_at_ms, uses, used)"
        " VALUES (?, ?, ?, ?, 0) RETURNING id",
        Blob{hash_of(code.text)}, now, now + for_ms, uses);
    log_act(database, {.at_ms = now,
                       .command = "invite",
                       .subject = std::to_string(id),
                       .reason = fmt::format("{} use{}", uses, uses == 1 ? "" : "s"),
                       .until_ms = now + for_ms});
  });
  return id;
}

std::vector<Invitation> invitations(const Location& location, std::int64_t now) {
  std::vector<Invitation> open;
  as_operator(location, now, [&](Database& database) { open = open_invitations(database, now); });
  return open;
}

Invitation uninvite(const Location& location, std::string_view which, std::int64_t now) {
  Invitation revoked;
  as_operator(location, now, [&](Database& database) {
    const auto code = text::parse_code(which);
    const auto by_code = code ? usable_invitation(database, {*code, now}) : std::nullopt;
    const std::string id = by_code ? std::to_string(*by_code) : text::trimmed(which);
    const std::vector<Invitation> open = open_invitations(database, now);
    const auto found =
        std::ranges::find(open, id, [](const Invitation& one) { return std::to_string(one.id); });
    if (found == open.end()) {
      throw StoreError(
          StoreFault::Missing,
          fmt::format("no open invitation has the number or the code \"{}\"", text::printable(which)));
    }
    revoked = *found;
    database.run("UPDATE invitations SET uses = used WHERE id = ?", revoked.id);
    log_act(database, {now, "uninvite", id});
  });
  return revoked;
}

NameStanding recover(const Location& location, const text::Name& name, const text::Code& code,
                     std::int64_t now) {
  NameStanding standing;
  as_operator(location, now, [&](Database& database) {
    const Player player = holder_of(database, name);
    revoke_secrets(database, player.id);
    drop_codes(database, player.id);
    add_return_code(database, player.id, code, now + kRecoverCodeMs);
    log_act(database, {now, "recover", name.key, player.name.shown});
    standing = {player.name.shown, player.banned};
  });
  return standing;
}

NameStanding set_moderator(const Location& location, const text::Name& name, bool moderator,
                           std::int64_t now) {
  NameStanding standing;
  as_operator(location, now, [&](Database& database) {
    // The role of a name that nobody holds would go to whoever claimed it first.
    const Player player = holder_of(database, name);
    standing = {player.name.shown, player.banned, is_moderator(database, player.id) != moderator};
    if (!standing.changed) return;
    if (moderator) {
      database.run("INSERT INTO moderators VALUES (?, ?)", player.id, now);
    } else {
      database.run("DELETE FROM moderators WHERE player = ?", player.id);
    }
    log_act(database, {now, moderator ? "moderator-add" : "moderator-remove", name.key, player.name.shown});
  });
  return standing;
}

std::vector<NameStanding> moderators(const Location& location, std::int64_t now) {
  std::vector<NameStanding> all;
  as_operator(location, now, [&](Database& database) {
    Rows rows = database.query(
        "SELECT name, banned, since_ms FROM moderators JOIN players ON id = player ORDER BY key");
    while (rows.next())
      all.push_back({.name = rows.bytes(0), .banned = rows.integer(1) != 0, .since_ms = rows.integer(2)});
  });
  return all;
}

std::string recorded_link(const Location& location) {
  std::string link;
  as_operator(location, present_time(),
              [&](Database& database) { link = setting(database, kLinkSetting).value_or(""); });
  return link;
}

}  // namespace tenwide::store
