#pragma once

#include "server/hall/cluster/hall_parts.hpp"

/// What a node tells the others of itself.
namespace tenwide::hall {

pb::Listing listing_of(const HallParts& hall);
pb::NodeStatus status_of(const HallParts& hall);

}  // namespace tenwide::hall
