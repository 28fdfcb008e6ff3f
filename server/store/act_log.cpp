#include "server/store/act_log.hpp"

#include <fmt/format.h>

#include <vector>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/store/act.hpp"
#include "server/store/expiry.hpp"

namespace tenwide::store {
namespace {

LoggedAct logged_act_in(const Rows& row) {
  LoggedAct act{row.integer(0), row.bytes(1), row.bytes(2),  row.bytes(3),
                row.bytes(4),   row.bytes(5), row.integer(6)};
  if (act.shown.empty()) act.shown = text::printable(act.subject);
  return act;
}

std::string like_pattern(std::string_view part) {
  std::string pattern = "%";
  for (const char letter : part) {
    if (letter == '%' || letter == '_' || letter == '!') pattern += '!';
    pattern += letter;
  }
  return pattern + "%";
}

void describe_act(const LoggedAct& act, pb::Moderated::Row& row) {
  row.set_act(act_of(act.command));
  row.set_name(act.shown);
  row.set_reason(act.reason);
  row.set_by(act.actor);
  row.set_at_ms(act.at_ms);
  row.set_until_ms(act.until_ms);
  switch (row.act()) {
    case pb::Moderate::NONE: return row.set_activity(act.command);
    case pb::Moderate::BAN_ADDRESS:
    case pb::Moderate::UNBAN_ADDRESS: return row.set_address(act.shown);
    case pb::Moderate::CLOSE_ROOM: return row.set_room(act.shown);
    case pb::Moderate::APPROVE:
    case pb::Moderate::REMOVE_GAME:
    case pb::Moderate::RESTORE_GAME: return row.set_game_id(act.shown);
    default: return;
  }
}

/// Looked up and not logged, so that an erased name is gone from here too.
std::string players_of(Database& database, const std::string& game_id) {
  constexpr int kMostNames = 4;
  std::string names;
  Rows rows = database.query(
      "SELECT name, seat FROM seats JOIN games ON id = game WHERE game_id = ?1 UNION ALL SELECT name, seat"
      " FROM removed_seats JOIN removed_games ON id = game WHERE game_id = ?1 ORDER BY seat LIMIT ?2",
      game_id, kMostNames);
  while (rows.next()) names += (names.empty() ? "" : ", ") + rows.bytes(0);
  return names;
}

std::string log_line_of(const LoggedAct& act) {
  std::string line = "moderation: " + act.command;
  if (!act.shown.empty()) line += fmt::format(" \"{}\"", act.shown);
  if (!act.command.ends_with(kEndedSuffix))
    line += act.actor.empty() ? " by the operator" : fmt::format(" by the moderator \"{}\"", act.actor);
  if (act.until_ms != 0) line += " until " + text::iso_time(act.until_ms);
  return act.reason.empty() ? line : line + ": " + act.reason;
}

void add_change(AdminChanges& changes, const LoggedAct& act) {
  if (act.command == "ban") changes.banned[act.subject] = {act.reason, act.until_ms};
  if (act.command == "unban" || act.command == "ban-ended") changes.banned.erase(act.subject);
  if (act.command == "release") changes.released_keys.push_back(act.subject);
  if (act.command == "recover") changes.recovered_keys.push_back(act.subject);
}

}  // namespace

void log_act(Database& database, const LoggedAct& act) {
  database.run(
      "INSERT INTO amendments (at_ms, command, subject, shown, actor, reason, until_ms)"
      " VALUES (?, ?, ?, ?, ?, ?, ?)",
      act.at_ms, act.command, act.subject, act.shown, act.actor, act.reason, act.until_ms);
}

pb::Moderated list_acts(Database& database, const ListPage& page, std::int64_t now) {
  const std::string pattern = like_pattern(page.filter);
  pb::Moderated list;
  list.set_total(
      *database.number("SELECT count(*) FROM amendments WHERE lower(subject) LIKE ? ESCAPE '!'", pattern));
  Rows rows = database.query(
      "SELECT at_ms, command, subject, shown, actor, reason, until_ms, removed_at_ms FROM amendments"
      " LEFT JOIN removed_games ON command = 'remove-game' AND game_id = subject AND removed_at_ms = at_ms"
      " WHERE lower(subject) LIKE ? ESCAPE '!' ORDER BY amendments.id DESC LIMIT ? OFFSET ?",
      pattern, page.most, page.offset);
  while (rows.next()) {
    pb::Moderated::Row& row = *list.add_rows();
    describe_act(logged_act_in(rows), row);
    if (!row.game_id().empty()) row.set_name(players_of(database, row.game_id()));
    if (!rows.null(7) && now < rows.integer(7) + kRemovalKeptMs)
      row.set_until_ms(rows.integer(7) + kRemovalKeptMs);
  }
  return list;
}

std::optional<AdminChanges> changes_after(Database& database, RowId& last,
                                          const std::function<void(std::string_view)>& note) {
  std::vector<LoggedAct> acts;
  RowId latest = last;
  for (Rows rows = database.query("SELECT at_ms, command, subject, shown, actor, reason, until_ms, id"
                                  " FROM amendments WHERE id > ? ORDER BY id",
                                  last);
       rows.next(); latest = rows.integer(7)) {
    acts.push_back(logged_act_in(rows));
  }
  if (acts.empty()) return std::nullopt;
  last = latest;
  AdminChanges changes;
  for (const LoggedAct& act : acts) {
    add_change(changes, act);
    if (note) note(log_line_of(act));
  }
  return changes;
}

}  // namespace tenwide::store
