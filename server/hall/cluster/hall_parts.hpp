#pragma once

#include <functional>

#include "server/hall/cluster/guest_host.hpp"
#include "server/hall/moderation.hpp"

namespace tenwide::hall {

/// For a request to get its place or its room. It is less than a client waits for an answer.
inline constexpr Millis kLongestPostponement = 6 * kSecond;

/// The rest of a node's hall, as its parts in this folder use it.
struct HallParts {
  Context& context;
  NodeHost& host;
  GuestHost& guest_host;
  Leaderboards& leaderboards;
  ResultSaver& results;
  Tables& tables;
  SoloGames& solo_games;
  Lobby& lobby;
  Activities& activities;
  Moderation& moderation;
  /// As from the peer's own link, limits included.
  std::function<void(PeerId, const pb::ClientMessage&)> receive;
  /// Serves a message that has been received before. Returns false if it is refused, which with `quietly` the
  /// peer is not told.
  std::function<bool(Peer&, const pb::ClientMessage&, bool quietly)> dispatch;
  /// Welcomes or refuses whoever made the claim.
  std::function<void(const store::Claimed&)> admit;
};

}  // namespace tenwide::hall
