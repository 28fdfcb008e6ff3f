#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/store/database.hpp"

/// Counts the games of a ranking without reading them.
namespace tenwide::store {

/// People's games in a mode, or bots'.
struct GameRanking {
  std::string mode;
  std::int64_t revision = 0;
  bool bot = false;
};

/// How many games have this sort key or a better one.
std::int64_t games_up_to(Database& database, const GameRanking& ranking, std::int64_t sort_key);
/// The same as an expression, whose parameters are the mode, the revision, `bot` and the sort key. It adds at
/// most 512 tallies of each fineness, however many games there are.
inline constexpr std::string_view kGamesUpToSql =
    "(SELECT coalesce(sum(games), 0) FROM tallies"
    " WHERE mode = ?1 AND revision = ?2 AND bot = ?3 AND shift = 0  AND bucket >= ((?4 + 1) >> 9) * 512"
    " AND bucket < ?4 + 1) + (SELECT coalesce(sum(games), 0) FROM tallies"
    " WHERE mode = ?1 AND revision = ?2 AND bot = ?3 AND shift = 9  AND bucket >= ((?4 + 1) >> 18) * 512"
    " AND bucket < ((?4 + 1) >> 9)) + (SELECT coalesce(sum(games), 0) FROM tallies"
    " WHERE mode = ?1 AND revision = ?2 AND bot = ?3 AND shift = 18  AND bucket < ((?4 + 1) >> 18))";

/// Call it for each score that is entered. Returns how many games `games_up_to` will miss until the commit.
std::int64_t count_new_score(Database& database, const GameRanking& ranking, std::int64_t sort_key);

/// Takes a player's games out of the rankings, or puts them back, and returns how many. It must have locked
/// everything.
std::int64_t set_scores_banned(Database& database, RowId player, bool banned);

struct PlaceInTies {
  std::int64_t sort_key = 0;
  std::int64_t ties_before = 0;
};

/// Where the game is that has `offset` games before it. Nothing if the ranking is shorter.
std::optional<PlaceInTies> place_at(Database& database, const GameRanking& ranking, std::int64_t offset);

}  // namespace tenwide::store
