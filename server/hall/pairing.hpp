#pragma once

#include <array>
#include <optional>
#include <span>

#include "server/hall/peer.hpp"

/// Who meets whom in a quick match.
namespace tenwide::hall {

int rating_of(const Peer& peer);
/// Whether someone who has waited so long takes an opponent whose rating differs by `gap`.
bool within_reach(int gap, Millis waited);

/// Whoever has waited longest and has an opponent within reach, and the nearest such opponent by rating.
/// Reach grows with waiting, until it has no limit. `queued` has the earliest first.
std::optional<std::array<Peer*, 2>> next_pair(std::span<Peer* const> queued, Millis now);

/// A bot that is meant to give this player a close game.
pb::AddBot bot_for(const Peer& peer);

}  // namespace tenwide::hall
