#include "server/store/sanctions.hpp"

#include <vector>

#include "server/store/act.hpp"
#include "server/store/act_log.hpp"
#include "server/store/tallies.hpp"

namespace tenwide::store {
namespace {

int set_banned(Database& database, RowId player, bool banned) {
  database.run("UPDATE players SET banned = ? WHERE id = ?", banned, player);
  return static_cast<int>(set_scores_banned(database, player, banned));
}

void delete_sanction(Database& database, const SanctionKey& key) {
  database.run("DELETE FROM sanctions WHERE kind = ? AND (player = ? OR address = ?)", command_of(key.kind),
               key.player, key.address);
}

}  // namespace

std::optional<Sanction> sanction_of(Database& database, const SanctionKey& key) {
  Rows row =
      database.query("SELECT reason, until_ms FROM sanctions WHERE kind = ? AND (player = ? OR address = ?)",
                     command_of(key.kind), key.player, key.address);
  return row.next() ? std::optional(Sanction{row.bytes(0), row.integer(1)}) : std::nullopt;
}

int impose(Database& database, const SanctionKey& key, const Sanction& terms, const std::string& actor,
           std::int64_t now) {
  delete_sanction(database, key);
  database.run(
      "INSERT INTO sanctions (kind, player, address, reason, actor, at_ms, until_ms)"
      " VALUES (?, ?, ?, ?, ?, ?, ?)",
      command_of(key.kind), key.player, key.address, terms.reason, actor, now, terms.until_ms);
  return key.kind == pb::Moderate::BAN && key.player ? set_banned(database, *key.player, true) : 0;
}

int lift(Database& database, const SanctionKey& key) {
  delete_sanction(database, key);
  if (key.kind != pb::Moderate::BAN || !key.player) return 0;
  const int games = set_banned(database, *key.player, false);
  // The row of a name that nobody has claimed is only there for the ban.
  database.run("DELETE FROM players WHERE id = ? AND claimed_at_ms IS NULL", key.player);
  return games;
}

void end_sanctions(Database& database, std::int64_t now) {
  std::vector<std::pair<SanctionKey, LoggedAct>> ended;
  for (Rows rows = database.query(
           "SELECT kind, player, coalesce(key, address), coalesce(name, ''), until_ms FROM sanctions"
           " LEFT JOIN players ON players.id = player WHERE until_ms > 0 AND until_ms <= ? ORDER BY until_ms",
           now);
       rows.next();) {
    SanctionKey key{act_of(rows.bytes(0))};
    if (rows.null(1)) {
      key.address = rows.bytes(2);
    } else {
      key.player = rows.integer(1);
    }
    const std::string command = rows.bytes(0) + std::string(kEndedSuffix);
    ended.emplace_back(key, LoggedAct{now, command, rows.bytes(2), rows.bytes(3)});
  }
  for (const auto& [key, entry] : ended) {
    lift(database, key);
    log_act(database, entry);
  }
}

std::int64_t count_address_bans(Database& database) {
  return *database.number("SELECT count(address) FROM sanctions");
}

void add_sanctions(Database& database, CommunityState& state) {
  Rows rows = database.query(
      "SELECT key, address, reason, until_ms FROM sanctions LEFT JOIN players ON players.id = player"
      " WHERE kind != 'ban' ORDER BY sanctions.id");
  while (rows.next()) {
    const Sanction terms{rows.bytes(2), rows.integer(3)};
    if (!rows.null(0)) state.mutes[rows.bytes(0)] = terms;
    if (const auto range = ip::parse_range(rows.bytes(1))) state.address_bans[*range] = terms;
  }
}

pb::Moderated list_sanctions(Database& database, const ListPage& page, std::int64_t now) {
  pb::Moderated list;
  Rows rows = database.query(
      "SELECT coalesce(key, address), kind, name, address, reason, actor, at_ms, until_ms FROM sanctions"
      " LEFT JOIN players ON players.id = player WHERE until_ms = 0 OR until_ms > ?"
      " ORDER BY at_ms DESC, sanctions.id DESC",
      now);
  while (rows.next()) {
    pb::Moderated::Row* const row = page.add_to(list, rows.bytes(0));
    if (row == nullptr) continue;
    row->set_act(act_of(rows.bytes(1)));
    row->set_name(rows.bytes(2));
    row->set_address(rows.bytes(3));
    row->set_reason(rows.bytes(4));
    row->set_by(rows.bytes(5));
    row->set_at_ms(rows.integer(6));
    row->set_until_ms(rows.integer(7));
  }
  return list;
}

}  // namespace tenwide::store
