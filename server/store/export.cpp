#include <fmt/format.h>

#include <fstream>

#include "common/text/format.hpp"
#include "server/store/act_log.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/copy_file.hpp"
#include "server/store/export_json.hpp"
#include "server/store/journal.hpp"
#include "server/store/open.hpp"
#include "server/store/options.hpp"
#include "server/store/personal_data.hpp"
#include "server/store/replays.hpp"
#include "server/store/sqlite/file_database.hpp"
#include "server/store/traces.hpp"

namespace tenwide::store {
namespace {

using enum ExportColumn::Kind;

void write_identity(ObjectStream& out, Database& database, const Player& player) {
  out.field("format", 1);
  out.field("exported_at", text::iso_time(present_time()));
  Rows row = database.query(
      "SELECT name, claimed_at_ms, since_ms IS NOT NULL, since_ms, banned, CASE"
      " WHEN secret_sha256 IS NULL THEN 0 ELSE 1 + (SELECT count(*) FROM devices"
      " WHERE player = players.id) END FROM players LEFT JOIN moderators ON player = id WHERE id = ?",
      player.id);
  row.next();
  const Json identity = object_of(row, {{"name"},
                                        {"claimed_at", Time},
                                        {"moderator", Truth},
                                        {"moderator_since", Time},
                                        {"banned", Truth},
                                        {"devices", Count}});
  for (const auto& field : identity.items()) out.field(field.key(), field.value());
  out.list("former_names", database.query("SELECT key FROM released_names WHERE player = ?", player.id),
           {{"name"}});
  out.list("codes",
           database.query("SELECT kind, expires_at_ms FROM codes WHERE player = ? ORDER BY id", player.id),
           {{"kind"}, {"expires_at", Time}});
  out.list("sanctions",
           database.query("SELECT kind, reason, at_ms, until_ms FROM sanctions WHERE player = ? ORDER BY id",
                          player.id),
           {{"kind"}, {"reason"}, {"at", Time}, {"until", Time}});
}

void write_ratings(ObjectStream& out, Database& database, RowId player) {
  out.list(
      "ratings",
      database.query("SELECT mode, revision, rating, deviation, volatility, provisional, (SELECT count(*)"
                     " FROM opponents WHERE (player, mode, revision) = (own.player, own.mode, own.revision))"
                     " FROM ratings own WHERE player = ? ORDER BY mode, revision",
                     player),
      {{"mode"},
       {"revision", Count},
       {"rating", Real},
       {"deviation", Real},
       {"volatility", Real},
       {"provisional", Truth},
       {"opponents", Count}});
  out.list(
      "season_ratings",
      database.query(
          "SELECT name, mode, revision, rating, provisional FROM season_ratings JOIN seasons ON id = season"
          " WHERE player = ? ORDER BY season",
          player),
      {{"season"}, {"mode"}, {"revision", Count}, {"rating", Real}, {"provisional", Truth}});
  out.list("recent_meetings",
           database.query("SELECT at_ms FROM meetings WHERE ? IN (low_player, high_player) ORDER BY at_ms",
                          player),
           {{"at", Time}});
  out.list("careers",
           database.query("SELECT mode, revision, unlisted, solo_games, matches, matches_won, wins, losses,"
                          " draws FROM careers WHERE player = ?",
                          player),
           {{"mode"},
            {"revision", Count},
            {"private", Truth},
            {"solo_games", Count},
            {"matches", Count},
            {"matches_won", Count},
            {"wins", Count},
            {"losses", Count},
            {"draws", Count}});
}

ExportColumns game_columns_and(const ExportColumns& more) {
  ExportColumns columns{{"game_id"},
                        {"mode"},
                        {"revision", Count},
                        {"finished_at", Time},
                        {"practice", Truth},
                        {"private", Truth},
                        {"seat", Count},
                        {"name"},
                        {"bot", Truth},
                        {"place", Count},
                        {"ending", Ending},
                        {"lines", Count},
                        {"score", Count},
                        {"attack", Count},
                        {"pieces", Count},
                        {"time_ms", Count},
                        {"rating_before", Real},
                        {"rating_after", Real},
                        {"gave_up", Truth},
                        {"flag", Flag},
                        {"approved", Truth}};
  columns.insert(columns.end(), more.begin(), more.end());
  return columns;
}

/// Returns how many there are.
std::int64_t write_games(ObjectStream& out, Database& database, RowId player) {
  const ExportColumns columns = game_columns_and({{"season"}, {"first_rank", Count}});
  Rows rows = database.query(
      "SELECT game_id, games.mode, games.revision, games.finished_at_ms, practice, unlisted, seat,"
      " seats.name, bot, place, ending, lines, score, attack, pieces, time_ms, rating_before, rating_after,"
      " gave_up, reason, approved, (SELECT name FROM seasons WHERE started_at_ms <= games.finished_at_ms"
      " ORDER BY seasons.id DESC LIMIT 1), rank, game FROM history JOIN seats USING (game, seat)"
      " LEFT JOIN flags USING (game, seat) LEFT JOIN rating_terms USING (game, seat)"
      " LEFT JOIN first_ranks USING (game) JOIN games ON games.id = game WHERE history.player = ?"
      " ORDER BY history.mode, history.revision, unlisted, game",
      player);
  out.begin_list("games");
  while (rows.next()) {
    Json game = object_of(rows, columns);
    game["replay"] = base64_of(stored_replay(database, rows.integer(static_cast<int>(columns.size()))));
    out.element(game);
  }
  out.end_list();
  return out.elements();
}

void write_removed_games(ObjectStream& out, Database& database, RowId player) {
  const ExportColumns columns = game_columns_and({{"removed_at", Time}});
  const auto file = static_cast<int>(columns.size());
  Rows rows = database.query(
      "SELECT game_id, mode, revision, finished_at_ms, practice, unlisted, seat, name, bot, place, ending,"
      " lines, score, attack, pieces, time_ms, rating_before, rating_after, gave_up, flag, approved,"
      " removed_at_ms, file FROM removed_seats JOIN removed_games ON id = game WHERE player = ?"
      " ORDER BY game",
      player);
  out.begin_list("removed_games");
  while (rows.next()) {
    Json game = object_of(rows, columns);
    game["replay"] = base64_of(rows.null(file) ? std::nullopt : std::optional(rows.bytes(file)));
    out.element(game);
  }
  out.end_list();
}

/// Without its seed, which would show the pieces to come.
void write_unfinished_games(ObjectStream& out, Database& database, RowId player) {
  const auto journal = database.open_journal(0);
  out.begin_list("unfinished_games");
  for (const Progress& game : journal->games_of(player)) {
    out.element({{"game_id", game.game_id},
                 {"mode", game.mode.key},
                 {"revision", game.mode.revision},
                 {"bot", game.bot},
                 {"practice", game.practice},
                 {"time_ms", game.time},
                 {"events", base64_of(journal->look_up(game.game_id, {})().events)}});
  }
  out.end_list();
}

/// Nothing here says who reported the player or acted on them, nor whom they acted on as a moderator.
void write_moderation(ObjectStream& out, Database& database, const Player& player) {
  const auto list = [&](std::string_view key, const std::vector<RowId>& ids, const char* sql,
                        const ExportColumns& columns) {
    out.begin_list(key);
    for (const RowId id : ids) {
      if (Rows row = database.query(sql, id); row.next()) out.element(object_of(row, columns));
    }
    out.end_list();
  };
  out.list("reports_by",
           database.query("SELECT at_ms, name, nullif(game_id, ''), reason, closed_at_ms FROM reports"
                          " LEFT JOIN players ON players.id = player WHERE reporter = ? ORDER BY reports.id",
                          player.id),
           {{"at", Time}, {"name"}, {"game_id"}, {"reason"}, {"closed_at", Time}});
  list("reports_about", reports_about(database, player.id),
       "SELECT at_ms, nullif(game_id, ''), reason, closed_at_ms FROM reports WHERE id = ?",
       {{"at", Time}, {"game_id"}, {"reason"}, {"closed_at", Time}});
  const LogTraces traces = log_traces(database, player, false);
  list("acts_about", traces.about,
       "SELECT at_ms, command, subject, reason, until_ms FROM amendments WHERE id = ?",
       {{"at", Time}, {"act"}, {"subject"}, {"reason"}, {"until", Time}});
  list("acts_by", traces.by, "SELECT at_ms, command FROM amendments WHERE id = ?", {{"at", Time}, {"act"}});
}

Exported write_player(std::ostream& file, Database& database, const Player& player) {
  ObjectStream out(file);
  write_identity(out, database, player);
  write_ratings(out, database, player.id);
  write_moderation(out, database, player);
  write_unfinished_games(out, database, player.id);
  write_removed_games(out, database, player.id);
  const std::int64_t games = write_games(out, database, player.id);
  out.end();
  return {player.name.shown, games};
}

}  // namespace

Exported export_player(const Location& location, const text::Name& name,
                       const std::filesystem::path& file) try {
  const std::int64_t now = present_time();
  // This also brings an older database up to date.
  as_operator(location, now, [&](Database& database) { static_cast<void>(known_player(database, name)); });
  const auto database = open_for_admin(location);
  PartialCopy copy(checked_target(file, location.folder / kDatabaseName));
  const Exported exported = translate_errors(*database, [&] {
    const Transaction snapshot = database->begin_reading();
    std::ofstream out(copy.path(), std::ios::binary);
    Exported written = write_player(out, *database, known_player(*database, name));
    if (!out.flush()) throw CopyError(lack_of_space(copy.path()).value_or("it cannot be written"));
    return written;
  });
  as_operator(location, now, [&](Database& to_log) {
    log_act(to_log, {now, "export", name.key, known_player(to_log, name).name.shown});
  });
  copy.commit();
  return exported;
} catch (const CopyError& error) {
  throw StoreError(StoreFault::Unusable, fmt::format("cannot export to {}: {}", shown(file), error.what()));
}

}  // namespace tenwide::store
