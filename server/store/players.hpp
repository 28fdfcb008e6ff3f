#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

namespace tenwide::store {

struct Player {
  RowId id = 0;
  text::Name name;
  std::string secret_hash;  ///< Empty if nobody holds the name: it was retired, or banned before any claim.
  bool claimed = false;
  bool banned = false;
};

std::optional<Player> player_by_key(Database& database, std::string_view key);
Later<std::optional<Player>> ask_player_by_id(Database& database, RowId id);
inline std::optional<Player> player_by_id(Database& database, RowId id) {
  return ask_player_by_id(database, id)();
}

/// The ids of those of these names that are claimed and not banned.
std::vector<RowId> players_in_good_standing(Database& database, const PlayerKeys& keys);

/// Who had a name at a time, though an operator may have released it since and someone else claimed it.
Later<std::optional<Player>> ask_holder_at(Database& database, std::string_view key, std::int64_t time);
inline std::optional<Player> holder_at(Database& database, std::string_view key, std::int64_t time) {
  return ask_holder_at(database, key, time)();
}

/// Milliseconds since 1970.
std::int64_t present_time();

}  // namespace tenwide::store
