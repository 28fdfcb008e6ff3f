#include "common/replay/timeline.hpp"

#include <algorithm>

namespace tenwide::replay {

Timeline::Timeline(const pb::Replay& replay, int seat) {
  PieceReader reader(replay, seat);
  readers_.push_back(reader);
  while (const auto piece = reader.next()) {
    lock_times_.push_back(piece->after.time);
    if (lock_times_.size() % kStride == 0) readers_.push_back(reader);
  }
}

std::size_t Timeline::position_at(Millis time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(lock_times_, time) - lock_times_.begin());
}

PlayedPiece Timeline::piece(std::size_t position) const {
  PieceReader reader = readers_[position / kStride];
  for (std::size_t skipped = 0; skipped < position % kStride; ++skipped) reader.next();
  if (position == pieces()) return {.before = reader.game(), .after = reader.game().board()};
  return *reader.next();
}

}  // namespace tenwide::replay
