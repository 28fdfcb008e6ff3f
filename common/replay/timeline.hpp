#pragma once

#include <cstddef>
#include <vector>

#include "common/replay/pieces.hpp"

namespace tenwide::replay {

/// The pieces of one seat of a verified replay, in any order. Position n is the game once n pieces have
/// locked.
class Timeline {
 public:
  Timeline(const pb::Replay& replay, int seat);

  [[nodiscard]] std::size_t pieces() const { return lock_times_.size(); }
  /// The last position that has been reached by this time.
  [[nodiscard]] std::size_t position_at(Millis time) const;
  /// The piece that is played from this position. At the last, it has the game alone.
  [[nodiscard]] PlayedPiece piece(std::size_t position) const;

 private:
  static constexpr std::size_t kStride = 32;

  std::vector<Millis> lock_times_;
  std::vector<PieceReader> readers_;  // At every kStride-th position.
};

}  // namespace tenwide::replay
