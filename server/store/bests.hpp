#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "server/store/requests.hpp"
#include "server/store/tallies.hpp"

/// Players' best games, whether or not their replays are kept.
namespace tenwide::store {

inline constexpr RowId kAfterAllGames = std::numeric_limits<RowId>::max();

/// In the order of a ranking.
struct RankedGame {
  std::int64_t sort_key = 0;
  std::int64_t finished_at = 0;
  RowId game = 0;

  auto operator<=>(const RankedGame&) const = default;
};

/// The score or the time.
inline std::int64_t value_of_sort_key(std::int64_t sort_key) {
  return sort_key < 0 ? -sort_key : sort_key;
}

/// The best first, of the games that were stored before `before`.
Later<std::vector<RankedGame>> best_games_of(Database& database, std::span<const RowId> players,
                                             const GameRanking& ranking, std::int64_t most,
                                             RowId before = kAfterAllGames);
/// The same, from lists of sort_key, finished_at_ms and game.
std::vector<RankedGame> best_of(std::vector<Rows> lists, std::int64_t most);
std::optional<RankedGame> best_game_of(Database& database, std::span<const RowId> players,
                                       const GameRanking& ranking);

/// Among all games of the ranking, from 1.
std::int64_t rank_of_game(Database& database, const GameRanking& ranking, const RankedGame& game);

Later<pb::Best> describe_best(Database& database, const GameRanking& ranking,
                              const std::optional<RankedGame>& game);
pb::Best find_best(Database& database, const FindBest& request);

/// Nothing while the ranking is shorter.
Later<std::optional<std::int64_t>> eighth_value(Database& database, const GameRanking& ranking);

}  // namespace tenwide::store
