#pragma once

#include <optional>

#include "common/base/millis.hpp"
#include "common/rules/dealer.hpp"
#include "common/rules/rotation.hpp"
#include "common/rules/scoring.hpp"

namespace tenwide::rules {

/// How long a resting piece may still be moved.
struct LockDelay {
  Millis rest = 0;
  int moves = 0;           ///< Moves from a resting place that each earn a fresh `rest`.
  Millis piece_limit = 0;  ///< From one lock to the next.

  bool operator==(const LockDelay&) const = default;
};

/// How pieces come, move, lock and score.
struct Mechanics {
  const RotationSystem* rotation = &kClassicRotation;
  Dealing dealing = Dealing::Independent;
  int height = kVisibleRows;
  int previews = 1;
  bool bonuses = false;  ///< Modern scoring: T-spins, combos, back-to-back and perfect clears count.
  bool falls_on_appearing = false;
  int soft_points = 0;
  int drop_points = 0;
  std::optional<LockDelay> lock_delay;  ///< Without one, a piece locks when it is due to fall and cannot.

  [[nodiscard]] Reward reward(const Clear& clear) const {
    return bonuses ? modern_reward(clear) : classic_reward(clear);
  }
  bool operator==(const Mechanics&) const = default;
};

inline constexpr Mechanics kClassicMechanics{};

inline constexpr Mechanics kModernMechanics{
    .rotation = &kModernRotation,
    .dealing = Dealing::Bags,
    .height = kMaxRows,
    .previews = 5,
    .bonuses = true,
    .falls_on_appearing = true,
    .soft_points = 1,
    .drop_points = 2,
    .lock_delay = LockDelay{.rest = 500, .moves = 15, .piece_limit = 30 * kSecond}};

}  // namespace tenwide::rules
