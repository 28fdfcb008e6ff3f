#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/base/timer_queue.hpp"
#include "server/hall/cluster.hpp"
#include "server/hall/hall.hpp"
#include "server/hall/peer.hpp"
#include "server/hall/refused.hpp"

namespace tenwide::hall {

/// A client's request that has not been answered yet.
struct OpenRequest {
  PeerId peer = 0;
  pb::ClientMessage::KindCase kind = pb::ClientMessage::KIND_NOT_SET;
  std::uint32_t id = 0;
};

/// What every part of the hall shares.
struct Context {
  Host& host;
  Cluster* cluster;  ///< Never null.
  GameLimits limits;
  const modes::Catalogue& modes;
  HallSettings settings;
  store::CommunityState community;
  std::optional<Millis> drain_ends_at;
  bool handing_over = false;  ///< The drain sends players to other nodes.
  Millis now = 0;
  Metrics metrics;
  TimerQueue timers;
  std::unordered_map<PeerId, Peer> peers;
  std::uint64_t last_request_id = 0;
  /// Tables and rooms end inside their own calls, so they are kept until the hall's call is over.
  std::vector<std::shared_ptr<void>> ended;

  /// The request that is being served, until it is answered or deferred.
  OpenRequest serving;

  Peer* find_peer(PeerId id);
  void send(PeerId peer, const pb::ServerMessage& message, Slot slot = Slot::MustArrive) const;
  /// Sends a message that answers the request being served, if that is this peer's and is still open.
  void answer(PeerId peer, pb::ServerMessage message);
  /// For a request that the store must answer first.
  OpenRequest defer() { return std::exchange(serving, {}); }
  void answer(const OpenRequest& request, pb::ServerMessage message) const;
  void refuse(const OpenRequest& request, pb::Refusal::Code code, std::string_view text);
  void refuse(const OpenRequest& request, const Refused& refused);

  /// Throws Refused while the server drains.
  void require_not_draining() const;
  /// Throws Refused unless this server has the mode and the peer can show it.
  [[nodiscard]] rules::SharedRuleset checked_mode(const Peer& peer,
                                                  const std::optional<rules::ModeId>& id) const;
};

Frames frames_of(const pb::ServerMessage& message);

/// Each of these throws Refused if there is none.
const text::Name& name_of(const Peer& peer);
text::Name checked_name(std::string_view typed);

/// Throws Refused if the client is too old for the mode.
void require_can_show(const Peer& peer, const rules::Ruleset& ruleset);

}  // namespace tenwide::hall
