#pragma once

#include <span>
#include <string>

#include "server/hall/hall.hpp"

/// The JSON that only the HTTP routes give. What tenwide-cli prints too is in common/wire/json.hpp.
namespace tenwide::web {

std::string server_json(const hall::HallStatus& status, bool browser_game);
std::string seasons_json(std::span<const pb::Season> seasons);
std::string rooms_json(const pb::Rooms& rooms);
std::string game_json(const store::GameSummary& game);

}  // namespace tenwide::web
