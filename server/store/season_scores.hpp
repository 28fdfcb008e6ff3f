#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/store/bests.hpp"
#include "server/store/scores.hpp"

/// The leaderboards of one season's solo games. They have no tallies, so they count rows of an index instead.
namespace tenwide::store {

/// How far down a season's list goes, which bounds that counting.
inline constexpr std::int64_t kLastSeasonRank = 100'000;

/// As update_best_games and is_among_best, within the ranking's season, if it has one.
void update_season_bests(Database& database, const PlayerRanking& ranking);
Rows is_among_season_best(Database& database, RowId game);

struct SeasonList {
  RowId season = 0;
  GameRanking ranking;
  bool with_replays_only = false;
};

std::vector<RowId> season_games_from(Database& database, const SeasonList& list, std::int64_t offset,
                                     std::int64_t most);
/// Each player's best.
std::vector<RowId> season_players_from(Database& database, const SeasonList& list, std::int64_t offset,
                                       std::int64_t most);
/// The best first.
std::vector<RankedGame> season_bests_of(Database& database, const SeasonList& list,
                                        std::span<const RowId> players, std::int64_t most);

/// 0 if it is below the end of the list.
std::int64_t season_rank(Database& database, const SeasonList& list, pb::View view, const RankedGame& game);

}  // namespace tenwide::store
