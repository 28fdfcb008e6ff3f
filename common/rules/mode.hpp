#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/base/millis.hpp"
#include "common/rules/dealer.hpp"
#include "common/rules/rotation.hpp"
#include "common/rules/scoring.hpp"

namespace tenwide::rules {

/// Raised whenever the same seed and inputs would play out differently. Scores are keyed by it.
inline constexpr std::uint32_t kRulesRevision = 1;

enum class Mode : std::uint8_t { Classic, Marathon, Sprint, Versus };

inline constexpr std::array kModes{Mode::Classic, Mode::Marathon, Mode::Sprint, Mode::Versus};

enum class Ranking : std::uint8_t { HighestScore, ShortestTime, Rating };

/// How long a resting piece may still be moved.
struct LockDelay {
  Millis rest;
  int moves;           ///< Moves from a resting place that each earn a fresh `rest`.
  Millis piece_limit;  ///< From one lock to the next.
};

/// How pieces behave: all that the modern modes share, and classic has otherwise.
struct Mechanics {
  const RotationSystem* rotation;
  Reward (*reward)(const Clear&);
  Dealing dealing;
  int height;
  int previews;
  bool hold = false;
  bool bonuses = false;  ///< T-spins, combos, back-to-back and perfect clears count.
  bool falls_on_appearing = false;
  int soft_points = 0;
  int drop_points = 0;
  std::optional<LockDelay> lock_delay;  ///< Without one, a piece locks when it is due to fall and cannot.
};

struct ModeRules {
  std::string_view name;
  Mechanics mechanics;
  Ranking ranking;
  int lines_per_level = 0;
  Millis time_per_level = 0;
  int goal_lines = 0;
  bool pausable = true;
  /// When a match starts to send everyone garbage, so that it ends. Only modes that rooms play have it.
  std::optional<Millis> pressure_from;

  [[nodiscard]] bool playable_in_rooms() const { return pressure_from.has_value(); }
  [[nodiscard]] int level(int lines, Millis time) const;
};

const ModeRules& rules_of(Mode mode);
inline const RotationSystem& rotation_of(Mode mode) {
  return *rules_of(mode).mechanics.rotation;
}
inline std::string_view name_of(Mode mode) {
  return rules_of(mode).name;
}
/// Takes either letter case.
std::optional<Mode> mode_from_name(std::string_view name);

/// The time that a piece takes to fall one row.
Millis fall_interval(int level);

}  // namespace tenwide::rules
