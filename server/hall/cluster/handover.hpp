#pragma once

#include "server/hall/cluster/directory.hpp"
#include "server/hall/cluster/places.hpp"

/// How a node that is stopping passes on its players, games and rooms. Its clients connect again by
/// themselves.
namespace tenwide::hall {

/// All but what would be spoilt: matches, and solo games that cannot be paused.
void hand_over_what_can_go(const HallParts& hall, Places& places);
/// For a node that stops now. Its matches count for nobody.
void park_all_rooms(const HallParts& hall, Places& places, const Refused& refusal);
/// A draining node cannot tell when its relayed peers are between matches, so their host sends them away.
void dismiss_guests_of_draining_nodes(const HallParts& hall, const Directory& directory);

}  // namespace tenwide::hall
