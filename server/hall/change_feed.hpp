#pragma once

#include <functional>
#include <vector>

#include "common/wire/board_changes.hpp"
#include "server/hall/context.hpp"

namespace tenwide::hall {

/// Gives a seat's public snapshot, which is valid until the next call.
using PublicSnapshot = std::function<const pb::ServerMessage&(std::size_t seat)>;

/// Makes a table's BoardChanges, once for all its peers.
class ChangeFeed {
 public:
  ChangeFeed(std::size_t seats, const PublicSnapshot& snapshot) : snapshot_(snapshot), seats_(seats) {}

  void board_changed(std::size_t seat) { seats_[seat].changed = true; }
  void board_ended(std::size_t seat) { seats_[seat] = {}; }

  /// Sends what has changed to those who take it. No change may be lost, so a peer that is behind is sent
  /// none, and later starts afresh. Returns whether any was.
  bool send(Context& context, const std::vector<Peer*>& peers);

 private:
  struct Entry {
    wire::BoardNumbers sent;
    bool changed = false;
  };

  [[nodiscard]] Frames every_board() const;

  const PublicSnapshot& snapshot_;
  std::vector<Entry> seats_;
};

}  // namespace tenwide::hall
