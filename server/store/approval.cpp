#include "server/store/approval.hpp"

#include <fmt/format.h>

#include "common/replay/file.hpp"
#include "server/store/flags.hpp"
#include "server/store/ratings.hpp"
#include "server/store/recorded.hpp"
#include "server/store/replays.hpp"
#include "server/store/results.hpp"
#include "server/store/retention.hpp"
#include "server/store/scores.hpp"

namespace tenwide::store {

std::vector<pb::Flag> flags_of_stored(Database& database, RowId game) {
  const auto stored = replay::from_file(stored_replay(database, game).value_or(""));
  return stored ? flags_of(stored.value()) : flags_of(standings_of(database, game));
}

bool has_flag_row(Database& database, RowId game) {
  return database.number("SELECT 1 FROM flags WHERE game = ?", game).has_value();
}

Approval approve_game(Database& database, RowId game, const std::string& game_id) {
  if (!has_flag_row(database, game) && !store_flags(database, game, flags_of_stored(database, game))) {
    throw StoreError(StoreFault::Missing,
                     fmt::format("the game {} is not flagged, and `review` does not list it", game_id));
  }
  if (database.change("UPDATE flags SET approved = TRUE WHERE game = ? AND NOT approved", game) == 0)
    return Approval::AlreadyApproved;
  make_evictable(database, game);
  rate_match(database, game);
  if (move_score(database, game, false)) return Approval::Ranked;
  return result_of(database, {game_id}).ratings.empty() ? Approval::Unranked : Approval::Rated;
}

}  // namespace tenwide::store
