#include "server/store/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/replay/bot_detection.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/store/act.hpp"
#include "server/store/players.hpp"
#include "server/store/retention.hpp"

namespace tenwide::store {
namespace {

constexpr std::size_t kGameIdDigits = 24;

struct Case {
  std::string key;
  pb::Moderated::Row row;
};

std::string reported_game(const std::string& typed) {
  std::string id = tidy_game_id(typed);
  if (id.empty() || (id.size() == kGameIdDigits && text::from_hex(id))) return id;
  throw StoreError(StoreFault::Invalid, fmt::format("\"{}\" is not a game's id", text::printable(typed)));
}

/// A game's seat has the name under which it was played, which may have changed hands since.
Player reported_player(Database& database, const text::Name& name, const std::string& game_id) {
  const auto seated = database.number(
      "SELECT player FROM games JOIN seats ON game = id WHERE game_id = ? AND name = ?", game_id, name.shown);
  const auto player = seated ? player_by_id(database, *seated) : player_by_key(database, name.key);
  if (player && player->claimed) return *player;
  throw StoreError(StoreFault::Missing, fmt::format("nobody has the name {}", name.shown));
}

void require_room_for_report(Database& database, RowId reporter, std::int64_t now) {
  if (database.number(
          "SELECT count(*) FROM reports WHERE reporter = ? AND (closed_at_ms IS NULL OR at_ms > ?)", reporter,
          now - kMsPerDay) >= kMostReportsOfOnePlayer) {
    throw StoreError(StoreFault::Forbidden,
                     fmt::format("you have {} reports that are open or from the last day, which is the most",
                                 kMostReportsOfOnePlayer));
  }
  if (database.number("SELECT count(*) FROM reports WHERE closed_at_ms IS NULL") >= kMostOpenReports)
    throw StoreError(StoreFault::Forbidden, "the moderators have too many open reports; try again later");
}

void close_all(Database& database, const std::vector<RowId>& reports, std::int64_t now) {
  for (const RowId report : reports) close_report(database, report, now);
}

void add_open_reports(Database& database, std::vector<Case>& cases) {
  // A report of a solo game is listed under its player.
  Rows rows = database.query(
      "SELECT reported.key, reported.name, game_id, reason, reporting.name, at_ms, reports.id FROM reports"
      " JOIN players reporting ON reporting.id = reporter"
      " LEFT JOIN players reported ON reported.id = coalesce(reports.player,"
      "  (SELECT min(player) FROM games JOIN seats ON game = games.id WHERE games.game_id = reports.game_id"
      "   GROUP BY game HAVING count(*) = 1))"
      " WHERE closed_at_ms IS NULL ORDER BY reports.id DESC");
  while (rows.next()) {
    pb::Moderated::Row& row = cases.emplace_back(Case{rows.bytes(0)}).row;
    row.set_name(rows.bytes(1));
    row.set_game_id(rows.bytes(2));
    row.set_reason(rows.bytes(3));
    row.set_by(rows.bytes(4));
    row.set_at_ms(rows.integer(5));
    row.set_id(rows.integer(6));
  }
}

void add_flagged_games(Database& database, std::vector<Case>& cases) {
  Rows rows = database.query(
      "SELECT key, name, game_id, reason, finished_at_ms FROM flags CROSS JOIN players CROSS JOIN games"
      " WHERE players.id = player AND games.id = game AND approved = FALSE AND banned = FALSE"
      " ORDER BY game DESC LIMIT ?",
      kMostFlaggedCases);
  while (rows.next()) {
    pb::Moderated::Row& row = cases.emplace_back(Case{rows.bytes(0)}).row;
    row.set_name(rows.bytes(1));
    row.set_game_id(rows.bytes(2));
    row.set_flag(static_cast<pb::Flag>(rows.integer(3)));
    row.set_reason(std::string(replay::reason_for(row.flag())));
    row.set_at_ms(rows.integer(4));
  }
}

}  // namespace

std::string file_report(Database& database, const FileReport& request, std::int64_t now) {
  const std::string reason = checked_reason(request.report.reason());
  const std::string game_id = reported_game(request.report.game_id());
  std::optional<Player> player;
  if (!request.report.name().empty())
    player = reported_player(database, checked_name(request.report.name()), game_id);
  if (!player && game_id.empty()) throw StoreError(StoreFault::Invalid, "a report needs a name or a game");
  const auto reporter = player_by_key(database, request.reporter.key);
  if (!reporter || reporter->banned) throw StoreError(StoreFault::Forbidden, "your name cannot make reports");
  // With a game it may be an objection to a flag.
  if (game_id.empty() && player->id == reporter->id)
    throw StoreError(StoreFault::Forbidden, "you cannot report yourself");

  const RowId player_id = player ? player->id : 0;
  if (const auto same =
          database.number("SELECT id FROM reports WHERE reporter = ? AND coalesce(player, 0) = ?"
                          " AND game_id = ? AND closed_at_ms IS NULL",
                          reporter->id, player_id, game_id)) {
    if (!reason.empty()) database.run("UPDATE reports SET reason = ? WHERE id = ?", reason, *same);
    return "";
  }
  require_room_for_report(database, reporter->id, now);
  const RowId id = database.insert(
      "INSERT INTO reports (at_ms, reporter, player, game_id, reason) VALUES (?, ?, nullif(?, 0), ?, ?)"
      " RETURNING id",
      now, reporter->id, player_id, game_id, reason);
  return fmt::format("report {} by \"{}\" of{}{}{}{}", id, reporter->name.shown,
                     player ? fmt::format(" \"{}\"", player->name.shown) : "",
                     game_id.empty() ? "" : " game " + game_id, reason.empty() ? "" : ": ", reason);
}

bool is_open_report(Database& database, RowId report) {
  return database.number("SELECT 1 FROM reports WHERE id = ? AND closed_at_ms IS NULL", report).has_value();
}

bool is_report_about(Database& database, RowId report, RowId player) {
  return database
      .number(
          "SELECT 1 FROM reports WHERE id = ?1 AND (player = ?2 OR (player IS NULL AND EXISTS (SELECT 1"
          " FROM games JOIN seats ON game = games.id"
          " WHERE games.game_id = reports.game_id AND seats.player = ?2)))",
          report, player)
      .has_value();
}

Rows has_open_report(Database& database, RowId game) {
  return database.query(
      "SELECT 1 FROM games JOIN reports USING (game_id) WHERE games.id = ? AND closed_at_ms IS NULL", game);
}

void close_report(Database& database, RowId report, std::int64_t now) {
  database.run("UPDATE reports SET closed_at_ms = ? WHERE id = ?", now, report);
  if (const auto game = database.number(
          "SELECT games.id FROM reports JOIN games USING (game_id) WHERE reports.id = ?", report))
    make_evictable(database, *game);
}

void close_reports_of_game(Database& database, const std::string& game_id, std::int64_t now) {
  close_all(database,
            first_column(
                database.query("SELECT id FROM reports WHERE game_id = ? AND closed_at_ms IS NULL", game_id)),
            now);
}

void close_reports_of_player(Database& database, RowId player, std::int64_t now) {
  close_all(database,
            first_column(
                database.query("SELECT id FROM reports WHERE closed_at_ms IS NULL AND ? = coalesce(player,"
                               " (SELECT min(seats.player) FROM games JOIN seats ON game = games.id"
                               "  WHERE games.game_id = reports.game_id GROUP BY game HAVING count(*) = 1))",
                               player)),
            now);
}

void drop_reports_until(Database& database, std::int64_t time) {
  close_all(
      database,
      first_column(database.query("SELECT id FROM reports WHERE closed_at_ms IS NULL AND at_ms <= ?", time)),
      time);
  database.run("DELETE FROM reports WHERE at_ms <= ?", time);
}

pb::Moderated list_cases(Database& database, const ListPage& page) {
  std::vector<Case> cases;
  add_open_reports(database, cases);
  add_flagged_games(database, cases);
  std::ranges::stable_sort(cases, std::greater(), [](const Case& one) { return one.row.at_ms(); });
  pb::Moderated list;
  for (Case& one : cases) {
    if (pb::Moderated::Row* const row = page.add_to(list, one.key)) *row = std::move(one.row);
  }
  return list;
}

}  // namespace tenwide::store
