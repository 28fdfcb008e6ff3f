#pragma once

#include <cstdint>
#include <optional>
#include <string>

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

struct PlaceInTies {
  std::int64_t sort_key = 0;
  std::int64_t ties_before = 0;
};

/// Where the game is that has `offset` games before it. Nothing if the ranking is shorter.
std::optional<PlaceInTies> place_at(Database& database, const GameRanking& ranking, std::int64_t offset);

}  // namespace tenwide::store
