#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/replay/error.hpp"
#include "common/replay/events.hpp"
#include "proto/replay.pb.h"

namespace tenwide::replay {

/// Says which rules a replay is played under. Those of release 1.0 go by their number alone.
void set_ruleset(pb::Replay& replay, const rules::Ruleset& ruleset);
/// Nothing if this program cannot play them.
std::optional<rules::SharedRuleset> ruleset_of(const pb::Replay& replay);

/// The first seat with this name, or else the first of all.
int seat_of(const pb::Replay& replay, std::string_view name);

/// The game with which a seat starts.
Expected<rules::Game> opening_game(const pb::Replay& replay, int seat = 0);

/// Plays every seat to its end and returns the games. It is an error if they do not give the standings.
Expected<std::vector<rules::Game>> verify(const pb::Replay& replay);

/// A verified replay that can be shown at any moment, forwards or backwards.
class Playback {
 public:
  /// Fails where `verify` does.
  static Expected<Playback> open(pb::Replay replay);

  [[nodiscard]] const pb::Replay& replay() const { return replay_; }
  [[nodiscard]] Millis duration() const { return duration_; }
  [[nodiscard]] Millis time() const { return now_.time; }
  /// By seat, as they stand at `time()`.
  [[nodiscard]] std::span<const rules::Game> games() const { return now_.games; }

  /// The time is clamped to the replay.
  void seek(Millis time);

 private:
  struct Keyframe {
    Millis time = 0;
    std::vector<rules::Game> games;
    std::vector<EventReader> readers;
  };

  Playback(pb::Replay replay, Millis duration);

  void play_to(Millis time);

  pb::Replay replay_;
  Millis duration_ = 0;
  Keyframe now_;
  std::vector<Keyframe> keyframes_;  // At equal steps from the start, as far as has been played.
};

}  // namespace tenwide::replay
