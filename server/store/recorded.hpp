#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// What players are told of their stored games.
namespace tenwide::store {

struct WantedResult {
  std::string game_id;
  std::vector<std::string> other_keys;  ///< As in Record.
};

/// It takes three round trips, however many are wanted.
std::vector<Recorded> results_of(Database& database, std::span<const WantedResult> wanted);

inline Recorded result_of(Database& database, const WantedResult& wanted) {
  return results_of(database, {&wanted, 1}).front();
}

}  // namespace tenwide::store
