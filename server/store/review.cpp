#include "server/store/review.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "server/store/admin_change.hpp"
#include "server/store/approval.hpp"
#include "server/store/flags.hpp"
#include "server/store/open.hpp"
#include "server/store/ratings.hpp"
#include "server/store/results.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {
namespace {

/// A running server waits only a moment for the lock, so it is held briefly and then left free.
constexpr std::size_t kGamesFlaggedAtOnce = 100;
constexpr std::chrono::milliseconds kPauseBetweenFlagging{100};

void add_suspect(Database& database, RowId game, std::int64_t seat, pb::Flag reason, bool flagged,
                 std::multimap<RowId, Suspect>& found) {
  Rows row = database.query(
      "SELECT game_id, coalesce(players.name, seats.name), mode, finished_at_ms, pieces, time_ms FROM games"
      " JOIN seats ON game = games.id LEFT JOIN players ON players.id = player WHERE game = ? AND seat = ?",
      game, seat);
  if (!row.next()) return;
  found.emplace(game, Suspect{row.bytes(0), row.bytes(1), row.bytes(2), row.integer(3), row.integer(4),
                              row.integer(5), reason, flagged});
}

/// No read spans two games, or a running server's write-ahead log would grow until the end.
void add_unchecked_suspects(Database& database, std::multimap<RowId, Suspect>& found) {
  const RowId last = database.number("SELECT last_game FROM unjudged").value_or(0);
  RowId previous = 0;
  while (const auto game =
             database.number("SELECT min(id) FROM games WHERE id > ? AND id <= ?", previous, last)) {
    previous = *game;
    if (has_flag_row(database, *game)) continue;
    const std::vector<pb::Flag> flags = flags_of_stored(database, *game);
    for (std::int64_t seat = 0; seat < std::ssize(flags); ++seat) {
      if (flags[seat] != pb::FLAG_NONE) add_suspect(database, *game, seat, flags[seat], false, found);
    }
  }
}

void flag_game(Database& database, const std::string& game_id, Flagging& done) {
  const auto game = game_by_id(database, game_id);
  if (!game || has_flag_row(database, *game) ||
      !store_flags(database, *game, flags_of_stored(database, *game)))
    return;
  move_score(database, *game, true);
  ++done.games;
  if (unrate_match(database, *game)) ++done.unrated_matches;
}

}  // namespace

std::vector<Suspect> suspects(const Location& location) {
  const auto database = open_for_reading(location);
  std::multimap<RowId, Suspect> by_game;
  translate_errors(*database, [&] {
    for (Rows flags =
             database->query("SELECT game, seat, reason FROM flags WHERE NOT approved ORDER BY game, seat");
         flags.next();) {
      add_suspect(*database, flags.integer(0), flags.integer(1), static_cast<pb::Flag>(flags.integer(2)),
                  true, by_game);
    }
    add_unchecked_suspects(*database, by_game);
  });
  std::vector<Suspect> found;
  found.reserve(by_game.size());
  for (auto& [game, suspect] : by_game) found.push_back(std::move(suspect));
  return found;
}

Flagging flag_suspects(const Location& location, const std::vector<Suspect>& found) {
  std::vector<std::string> game_ids;
  for (const Suspect& suspect : found) {
    if (!suspect.flagged) game_ids.push_back(suspect.game_id);
  }
  Flagging done;
  for (std::size_t first = 0; first < game_ids.size(); first += kGamesFlaggedAtOnce) {
    if (first > 0) std::this_thread::sleep_for(kPauseBetweenFlagging);
    const std::size_t end = std::min(first + kGamesFlaggedAtOnce, game_ids.size());
    apply_admin_change(location, "review", "", [&](Database& database) {
      for (std::size_t at = first; at < end; ++at) flag_game(database, game_ids[at], done);
    });
  }
  return done;
}

}  // namespace tenwide::store
