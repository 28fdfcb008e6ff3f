#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/replay/events.hpp"
#include "proto/replay.pb.h"

namespace tenwide::replay {

/// One turn of a game: from a piece's appearing to the next lock.
struct PlayedPiece {
  rules::Game before;
  std::vector<rules::Event> events;
  rules::Board after;
  bool held = false;  ///< The piece that locked came by a hold.

  [[nodiscard]] const rules::Lock& lock() const { return *after.last_lock; }
};

/// Plays one seat of a verified replay, a piece at a time.
class PieceReader {
 public:
  PieceReader(const pb::Replay& replay, int seat);

  /// Nothing once no more pieces lock.
  std::optional<PlayedPiece> next();
  [[nodiscard]] const rules::Game& game() const { return game_; }

 private:
  std::shared_ptr<const pb::ReplaySeat> seat_;  // Shared, so that a copy is a cheap bookmark.
  EventReader reader_;
  rules::Game game_;
};

}  // namespace tenwide::replay
