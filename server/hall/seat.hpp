#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "common/rules/garbage_router.hpp"
#include "server/hall/event_log.hpp"
#include "server/hall/peer.hpp"

namespace tenwide::hall {

struct Seat {
  text::Name name;  ///< The key is empty for a bot that the server runs.
  bool bot = false;
  std::uint32_t member = 0;  ///< Its id in the room.
  rules::Entrant entrant;
  Peer* peer = nullptr;
  store::Epoch epoch = 0;  ///< Of its player's place, in a cluster.
  Millis trail = 0;
  std::uint32_t ack = 0;
  bool acted = false;  ///< Its player has made a move.
  EventLog log;
  std::optional<int> listed_lines;  ///< Where it stands in the list of live games, if it is there.
  std::function<void()> on_change;  ///< It must not call into the table.
};

}  // namespace tenwide::hall
