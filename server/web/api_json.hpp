#pragma once

#include <string>
#include <string_view>

#include "server/store/requests.hpp"

/// The JSON that only the HTTP routes give. What tenwide-cli prints too is in common/wire/json.hpp.
namespace tenwide::web {

std::string server_json(std::string_view name, bool browser_game);
std::string rooms_json(const pb::Rooms& rooms);
std::string game_json(const store::GameSummary& game);

}  // namespace tenwide::web
