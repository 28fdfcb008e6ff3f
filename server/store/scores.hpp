#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/players.hpp"
#include "server/store/requests.hpp"

/// The leaderboards of solo games.
namespace tenwide::store {

inline constexpr int kTopSize = 8;
/// Twice what a view shows, so that an operator can remove games and the view stays full.
inline constexpr int kBestGamesKept = 2 * kTopSize;

/// One player's games in one ranking.
struct PlayerRanking {
  RowId player = 0;
  std::string mode;
  std::int64_t revision = 0;
  bool bot = false;
  std::optional<RowId> season;  ///< Of the game in question, which is ranked there and for all time.
};

/// What a game is ranked by, the lowest first. Nothing if the mode does not rank such a game.
std::optional<std::int64_t> sort_key_of(rules::Ranking ranking, const pb::Standing& standing);

/// Enters a stored solo game in its ranking, if it can have a place, and notes the rank that it reached.
void enter_score(Database& database, RowId game, const rules::Ruleset& ruleset, const pb::Replay& replay,
                 const Player& player, bool flagged, std::optional<RowId> season, bool replayable = true);
/// Ranks a game among the bots' or among people's from here on. Returns false if it is in no ranking.
bool move_score(Database& database, RowId game, bool among_bots);

std::optional<PlayerRanking> ranking_of(Database& database, RowId game);
/// Marks the best game, and makes the one that has left the best sixteen evictable. Call it after any change.
void update_best_games(Database& database, const PlayerRanking& ranking);
/// A row if a game is among its player's best sixteen of all time. Every game that such a view shows is.
Rows is_among_best(Database& database, RowId game);

std::vector<RowId> top_scores(Database& database, const TopQuery& query, int most);

void add_top_games(Database& database, pb::Top& top, std::span<const RowId> games);
/// Takes rows of name, bot, score, lines, time_ms, game_id and finished_at_ms.
pb::Top::Entry& add_top_entry(pb::Top& top, const Rows& row);

}  // namespace tenwide::store
