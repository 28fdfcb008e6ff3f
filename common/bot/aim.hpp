#pragma once

#include <cstdint>

#include "common/rules/ruleset.hpp"

namespace tenwide::bot {

/// What good play is for.
enum class Aim : std::uint8_t {
  Survival,
  Speed,   ///< The goal in the fewest pieces.
  Attack,  ///< Quads, T-spins and back-to-back, which also score the most.
};

inline Aim aim_of(const rules::Ruleset& ruleset) {
  if (ruleset.ranked_by_time()) return Aim::Speed;
  return ruleset.mechanics.bonuses ? Aim::Attack : Aim::Survival;
}

}  // namespace tenwide::bot
