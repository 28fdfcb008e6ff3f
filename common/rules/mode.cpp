#include "common/rules/mode.hpp"

#include <algorithm>

#include "common/base/ascii.hpp"

namespace tenwide::rules {
namespace {

constexpr std::array<Millis, 15> kFallIntervals{1000, 793, 618, 473, 355, 262, 190, 135,
                                                94,   64,  43,  28,  18,  11,  7};

constexpr Mechanics kClassicMechanics{.rotation = &kClassicRotation,
                                      .reward = classic_reward,
                                      .dealing = Dealing::Independent,
                                      .height = kVisibleRows,
                                      .previews = 1};

constexpr Mechanics kModernMechanics{
    .rotation = &kModernRotation,
    .reward = modern_reward,
    .dealing = Dealing::Bags,
    .height = kMaxRows,
    .previews = 5,
    .hold = true,
    .bonuses = true,
    .falls_on_appearing = true,
    .soft_points = 1,
    .drop_points = 2,
    .lock_delay = LockDelay{.rest = 500, .moves = 15, .piece_limit = 30'000}};

constexpr std::array kModeRules{
    ModeRules{.name = "classic",
              .mechanics = kClassicMechanics,
              .ranking = Ranking::HighestScore,
              .pressure_from = 5 * kMinute},
    ModeRules{.name = "marathon",
              .mechanics = kModernMechanics,
              .ranking = Ranking::HighestScore,
              .lines_per_level = 10,
              .goal_lines = 150},
    ModeRules{.name = "sprint",
              .mechanics = kModernMechanics,
              .ranking = Ranking::ShortestTime,
              .goal_lines = 40,
              .pausable = false},
    ModeRules{.name = "versus",
              .mechanics = kModernMechanics,
              .ranking = Ranking::Rating,
              .time_per_level = 30'000,
              .pressure_from = 15 * kMinute},
};

}  // namespace

int ModeRules::level(int lines, Millis time) const {
  Millis gained = 0;
  if (lines_per_level > 0) gained += lines / lines_per_level;
  if (time_per_level > 0) gained += time / time_per_level;
  return static_cast<int>(std::min<Millis>(1 + gained, kFallIntervals.size()));
}

const ModeRules& rules_of(Mode mode) {
  return kModeRules[static_cast<std::size_t>(mode)];
}

std::optional<Mode> mode_from_name(std::string_view name) {
  for (const Mode mode : kModes) {
    if (equal_ignoring_case(name, name_of(mode))) return mode;
  }
  return std::nullopt;
}

Millis fall_interval(int level) {
  return kFallIntervals[static_cast<std::size_t>(level - 1)];
}

}  // namespace tenwide::rules
