#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/base/timer_queue.hpp"
#include "server/hall/hall.hpp"
#include "server/hall/peer.hpp"
#include "server/hall/refused.hpp"

namespace tenwide::hall {

/// What every part of the hall shares.
struct Context {
  Host& host;
  GameLimits limits;
  Millis now = 0;
  Metrics metrics;
  TimerQueue timers;
  std::unordered_map<PeerId, Peer> peers;
  std::uint64_t tickets = 0;
  /// Tables and rooms end inside their own calls, so they are kept until the hall's call is over.
  std::vector<std::shared_ptr<void>> ended;

  Peer* find_peer(PeerId id);
  void send(PeerId peer, const pb::ServerMessage& message, Slot slot = Slot::MustArrive) const;
  void refuse(PeerId peer, pb::ClientMessage::KindCase request, pb::Refusal::Code code,
              std::string_view text);
};

Frames frames_of(const pb::ServerMessage& message);

/// Each of these throws Refused if there is none.
const text::Name& name_of(const Peer& peer);
text::Name checked_name(std::string_view typed);
rules::Mode checked_mode(pb::Mode mode);

}  // namespace tenwide::hall
