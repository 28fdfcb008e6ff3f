#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "server/store/admin.hpp"
#include "server/store/flags.hpp"
#include "server/store/open.hpp"
#include "server/store/options.hpp"
#include "server/store/replays.hpp"
#include "server/store/scores.hpp"
#include "server/store/sqlite/schema.hpp"

namespace tenwide::store {
namespace {

struct AuditedGame {
  RowId id = 0;
  std::string game_id;
  std::optional<std::string> file;
  bool expired = false;
};

std::optional<AuditedGame> game_after(Database& database, RowId previous, RowId last) {
  Rows row = database.query(
      "SELECT id, game_id, game FROM games LEFT JOIN old_results ON game = id WHERE id > ? AND id <= ?"
      " ORDER BY id LIMIT 1",
      previous, last);
  if (!row.next()) return std::nullopt;
  return AuditedGame{row.integer(0), row.bytes(1), stored_replay(database, row.integer(0)), !row.null(2)};
}

bool seats_agree(Database& database, RowId game, const pb::Replay& replay) {
  for (int seat = 0; seat < replay.seats_size(); ++seat) {
    const pb::Standing& played = replay.seats(seat).standing();
    if (!database.number("SELECT 1 FROM seats WHERE (game, seat, name, bot, place, ending, lines, score,"
                         " attack, pieces, time_ms) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         game, seat, played.name(), played.bot(), played.place(),
                         static_cast<int>(played.ending()), played.lines(), played.score(), played.attack(),
                         played.pieces(), played.time_ms())) {
      return false;
    }
  }
  return database.number("SELECT count(*) FROM seats WHERE game = ?", game) == replay.seats_size();
}

/// Empty if there is none.
std::string fault_of(Database& database, const AuditedGame& game) {
  if (!game.file) return "its replay is missing";
  const auto parsed = replay::from_file(*game.file);
  if (!parsed) return parsed.error().message;
  const pb::Replay& replay = parsed.value();
  if (const auto games = replay::verify(replay); !games) return games.error().message;
  const rules::SharedRuleset ruleset = replay::ruleset_of(replay).value();
  if (!database.number("SELECT 1 FROM games WHERE (id, game_id, mode, revision, finished_at_ms, practice) ="
                       " (?, ?, ?, ?, ?, ?)",
                       game.id, replay.game_id(), ruleset->id.key, replay.rules_revision(),
                       replay.finished_at_ms(), replay.practice())) {
    return "its replay is of another game";
  }
  if (!seats_agree(database, game.id, replay)) return "its stored result is not what its replay gives";
  const pb::Standing& first = replay.seats(0).standing();
  if (database.number("SELECT 1 FROM scores WHERE game = ? AND NOT coalesce((mode, revision, bot, sort_key,"
                      " finished_at_ms) = (?, ?, ?, ?, ?), FALSE)",
                      game.id, ruleset->id.key, replay.rules_revision(),
                      first.bot() || is_flagged(database, game.id), sort_key_of(ruleset->ranking, first),
                      replay.finished_at_ms())) {
    return "its place in the ranking is not what its replay gives";
  }
  return {};
}

Audit audit_games(Database& database, const AuditReport& report) {
  const RowId last = database.number("SELECT max(id) FROM games").value_or(0);
  Audit totals;
  for (RowId previous = 0;;) {
    // One transaction for all would keep a running server's write-ahead log growing until the end.
    const Transaction snapshot = database.begin_reading();
    const auto game = game_after(database, previous, last);
    if (!game) return totals;
    previous = game->id;
    if (game->expired && !game->file) {
      ++totals.expired;
    } else if (const std::string fault = fault_of(database, *game); fault.empty()) {
      ++totals.verified;
    } else {
      ++totals.failed;
      report(game->game_id, fault);
    }
  }
}

}  // namespace

Audit audit(const Location& location, const AuditReport& report) {
  if (!location.shared()) return audit_file(location.folder / kDatabaseName, report);
  const auto database = open_for_reading(location);
  return translate_errors(*database, [&] { return audit_games(*database, report); });
}

Audit audit_file(const std::filesystem::path& file, const AuditReport& report) {
  const auto database = open_file_for_reading(file);
  return translate_errors(*database, [&] {
    check_integrity(*database);
    return audit_games(*database, report);
  });
}

}  // namespace tenwide::store
