#include <array>

#include "common/replay/file.hpp"
#include "common/wire/erased_name.hpp"
#include "server/store/act_log.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/community.hpp"
#include "server/store/erasures.hpp"
#include "server/store/journal.hpp"
#include "server/store/personal_data.hpp"
#include "server/store/replays.hpp"
#include "server/store/reports.hpp"
#include "server/store/retention.hpp"
#include "server/store/tallies.hpp"
#include "server/store/traces.hpp"

namespace tenwide::store {
namespace {

/// Nothing if the file is damaged, and so cannot be rid of the name.
std::optional<std::string> without_names(std::string_view file, const std::vector<RowId>& seats) {
  auto parsed = replay::from_file(file);
  if (!parsed) return std::nullopt;
  pb::Replay replay = std::move(parsed).value();
  for (const RowId seat : seats) {
    if (seat >= replay.seats_size()) return std::nullopt;
    replay.mutable_seats(static_cast<int>(seat))
        ->mutable_standing()
        ->set_name(std::string(wire::kErasedName));
  }
  return replay::to_file(replay);
}

/// A rated seat keeps a rating of 0, which says only that the match was rated.
void unname_seats(Database& database, RowId game, RowId player) {
  const auto seats =
      first_column(database.query("SELECT seat FROM seats WHERE game = ? AND player = ?", game, player));
  database.run(
      "UPDATE seats SET player = NULL, name = ?, rating_before = 0 * rating_before,"
      " rating_after = 0 * rating_after WHERE game = ? AND player = ?",
      wire::kErasedName, game, player);
  database.run("DELETE FROM flags WHERE game = ? AND player = ?", game, player);
  database.run("DELETE FROM history WHERE game = ? AND player = ?", game, player);
  const auto old_file = stored_replay(database, game);
  if (!old_file) return;
  database.run("DELETE FROM spare_replays WHERE game = ?", game);
  database.run("DELETE FROM replays WHERE game = ?", game);
  if (const auto file = without_names(*old_file, seats)) {
    store_replay(database, game, *file);
    make_evictable(database, game);
  } else {
    database.run("INSERT INTO old_results VALUES (?)", game);
  }
}

void erase_games(Database& database, RowId player, Erased& erased) {
  // Quicker than leaving the rankings one by one.
  set_scores_banned(database, player, true);
  for (const RowId game :
       first_column(database.query("SELECT DISTINCT game FROM history WHERE player = ?", player))) {
    if (database.number("SELECT 1 FROM seats WHERE game = ? AND player != ?", game, player)) {
      unname_seats(database, game, player);
      ++erased.seats;
    } else {
      erased.games += database.change("DELETE FROM games WHERE id = ?", game);
    }
  }
}

void unname_removed_seats(Database& database, RowId game, RowId player) {
  const auto seats = first_column(
      database.query("SELECT seat FROM removed_seats WHERE game = ? AND player = ?", game, player));
  database.run(
      "UPDATE removed_seats SET player = NULL, name = ?, rating_before = 0 * rating_before,"
      " rating_after = 0 * rating_after, flag = NULL, approved = NULL WHERE game = ? AND player = ?",
      wire::kErasedName, game, player);
  std::optional<std::string> file;
  if (Rows kept = database.query("SELECT file FROM removed_games WHERE id = ?", game); kept.next())
    file = without_names(kept.bytes(0), seats);
  database.run("UPDATE removed_games SET file = ? WHERE id = ?",
               file ? std::optional(Blob{*file}) : std::nullopt, game);
}

void erase_removed_games(Database& database, RowId player) {
  for (const RowId game :
       first_column(database.query("SELECT DISTINCT game FROM removed_seats WHERE player = ?", player))) {
    if (database.number("SELECT 1 FROM removed_seats WHERE game = ? AND player != ?", game, player)) {
      unname_removed_seats(database, game, player);
    } else {
      database.run("DELETE FROM removed_games WHERE id = ?", game);
    }
  }
}

/// That an act was done stays, but not to whom or why, nor by whom.
void erase_from_log(Database& database, const Player& player) {
  const LogTraces traces = log_traces(database, player, true);
  for (const RowId act : traces.about)
    database.run("UPDATE amendments SET subject = ?, shown = '', reason = '' WHERE id = ?", wire::kErasedName,
                 act);
  for (const RowId act : traces.by) {
    database.run(
        "UPDATE sanctions SET actor = ? WHERE (actor, at_ms) = (SELECT actor, at_ms FROM amendments"
        " WHERE id = ?)",
        wire::kErasedName, act);
    database.run("UPDATE amendments SET actor = ? WHERE id = ?", wire::kErasedName, act);
  }
  // A ban outlasts its entry in the log.
  database.run("UPDATE sanctions SET actor = ? WHERE actor = ?", wire::kErasedName, player.name.shown);
}

/// Closing a report lets go of the replay that it holds.
void erase_reports(Database& database, RowId player) {
  std::vector<RowId> reports = reports_about(database, player);
  std::ranges::copy(first_column(database.query("SELECT id FROM reports WHERE reporter = ?", player)),
                    std::back_inserter(reports));
  for (const RowId report : reports) {
    close_report(database, report, 0);
    database.run("DELETE FROM reports WHERE id = ?", report);
  }
}

/// Others' rows of `opponents` stay, with a number that is nobody's, so that their ratings stay settled.
void erase_records(Database& database, const Player& player) {
  static constexpr std::array kDeletions{
      "DELETE FROM ratings WHERE player = ?",   "DELETE FROM season_ratings WHERE player = ?",
      "DELETE FROM opponents WHERE player = ?", "DELETE FROM meetings WHERE ? IN (low_player, high_player)",
      "DELETE FROM careers WHERE player = ?",   "DELETE FROM released_names WHERE player = ?"};
  for (const char* deletion : kDeletions) database.run(deletion, player.id);
  database.run("DELETE FROM released_names WHERE key = ?", player.name.key);
}

/// Its devices, codes, role and mute go with it. A ban moves to a new row, as if nobody had ever claimed the
/// name.
void erase_name(Database& database, const Player& player) {
  if (player.banned) {
    database.run("UPDATE players SET key = '' WHERE id = ?", player.id);
    const RowId bare = database.insert(
        "INSERT INTO players (key, name, banned) VALUES (?1, ?1, TRUE) RETURNING id", player.name.key);
    database.run("UPDATE sanctions SET player = ? WHERE player = ? AND kind = 'ban'", bare, player.id);
  }
  database.run("DELETE FROM players WHERE id = ?", player.id);
}

}  // namespace

Erased erase_player(const Location& location, const text::Name& name) {
  Erased erased;
  const std::int64_t now = present_time();
  as_operator(location, now, [&](Database& database) {
    const Player player = known_player(database, name);
    erased = {.name = player.name.shown,
              .banned = player.banned,
              .earlier_holders = earlier_holders(database, name.key)};
    // These two are found by way of the games.
    erase_from_log(database, player);
    erase_reports(database, player.id);
    erase_games(database, player.id, erased);
    erase_removed_games(database, player.id);
    database.open_journal(0)->erase_games_of(player.id);
    erase_records(database, player);
    erase_name(database, player);
    const std::string id = std::to_string(player.id);
    log_act(database, {now, std::string(kEraseCommand), id, "player " + id});
    if (!database.shared()) set_setting(database, kUnrewrittenSetting, id);
  });
  return erased;
}

}  // namespace tenwide::store
