#pragma once

#include <span>
#include <vector>

#include "common/replay/error.hpp"
#include "common/replay/events.hpp"
#include "proto/replay.pb.h"

namespace tenwide::replay {

/// The game with which each seat starts. Throws ReplayError.
rules::Game opening_game(const pb::Replay& replay);

/// Plays every seat to its end and returns the games. Throws ReplayError unless they give the standings.
std::vector<rules::Game> verify(const pb::Replay& replay);

/// A verified replay that can be shown at any moment, forwards or backwards.
class Playback {
 public:
  /// Throws ReplayError, as `verify` does.
  explicit Playback(pb::Replay replay);

  [[nodiscard]] const pb::Replay& replay() const { return replay_; }
  [[nodiscard]] Millis duration() const { return duration_; }
  [[nodiscard]] Millis time() const { return now_.time; }
  /// By seat, as they stand at `time()`.
  [[nodiscard]] std::span<const rules::Game> games() const { return now_.games; }

  /// The time is clamped to the replay.
  void seek(Millis time);

 private:
  struct Moment {
    Millis time = 0;
    std::vector<rules::Game> games;
    std::vector<EventReader> readers;
  };

  void play_to(Millis time);

  pb::Replay replay_;
  Millis duration_ = 0;
  Moment now_;
  std::vector<Moment> marks_;  // At equal steps from the start, as far as has been played.
};

}  // namespace tenwide::replay
