#pragma once

#include <optional>
#include <vector>

#include "common/rules/key_counter.hpp"
#include "proto/replay.pb.h"

namespace tenwide::replay {

/// What a player has done in a game, and the rates that docs/rules.md defines from it.
struct Performance {
  Millis time = 0;
  int pieces = 0;
  int attack = 0;
  int garbage_cleared = 0;
  std::optional<rules::KeyCounts> keys;

  [[nodiscard]] double pps() const { return each_second(pieces); }
  [[nodiscard]] double apm() const { return 60 * each_second(attack); }
  [[nodiscard]] double vs() const { return 100 * each_second(static_cast<double>(attack) + garbage_cleared); }
  [[nodiscard]] std::optional<double> kpp() const {
    return keys && pieces > 0 ? std::optional(static_cast<double>(keys->presses) / pieces) : std::nullopt;
  }

 private:
  [[nodiscard]] double each_second(double count) const {
    return time > 0 ? count * kSecond / static_cast<double>(time) : 0;
  }
};

/// Plays a seat's events, which must be sound, on its opening game up to this time.
rules::KeyCounter count_keys(const pb::ReplaySeat& seat, rules::Game game, Millis time);
/// Of a verified replay.
Performance performance_of(const pb::Replay& replay, int seat);

/// The steps that a board has come toward its goal: starting rows cleared if that is the goal, or else lines.
int steps_to_goal(const rules::Board& board);
/// For each number of those steps from 0, the time at which a verified solo game had first come so far.
std::vector<Millis> split_times(const pb::Replay& replay);

}  // namespace tenwide::replay
