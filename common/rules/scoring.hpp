#pragma once

#include <cstdint>

#include "common/rules/field.hpp"

namespace tenwide::rules {

enum class Spin : std::uint8_t { None, Mini, Full };

/// What one lock achieved.
struct Clear {
  int rows = 0;
  Spin spin = Spin::None;
  bool back_to_back = false;  ///< This clear and the one before were both difficult.
  bool perfect = false;       ///< It left the field empty.
  int combo = 0;              ///< Clearing locks in a row before this one.

  [[nodiscard]] bool difficult() const { return rows >= 4 || (rows > 0 && spin != Spin::None); }
  bool operator==(const Clear&) const = default;
};

struct Reward {
  int points = 0;  ///< Before the level multiplies them.
  int attack = 0;
};

Reward classic_reward(const Clear& clear);
Reward modern_reward(const Clear& clear);

/// Judges a modern piece about to lock. `turn_test` is the kick that brought it there, or 0 if no turn did.
Spin spin_of(const Field& field, const Placement& at, int turn_test);

}  // namespace tenwide::rules
