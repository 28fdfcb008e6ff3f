#pragma once

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// With only what the peer's client can take.
pb::ServerMessage welcome_for(const Context& context, const Peer& peer, const store::Claimed& claimed,
                              const std::optional<pb::Resumable>& place);

}  // namespace tenwide::hall
