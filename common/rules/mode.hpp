#pragma once

#include <array>

#include "common/rules/ruleset.hpp"

/// The enumeration of modes, for the clients until they take rulesets from the server.
namespace tenwide::rules {

inline constexpr std::uint32_t kRulesRevision = 1;

enum class Mode : std::uint8_t { Classic, Marathon, Sprint, Versus };

inline constexpr std::array kModes{Mode::Classic, Mode::Marathon, Mode::Sprint, Mode::Versus};

struct ModeMechanics : Mechanics {
  bool hold = false;
};

struct ModeRules {
  std::string_view name;
  ModeMechanics mechanics;
  Ranking ranking;
  int goal_lines = 0;
  bool pausable = true;
  bool rooms = false;

  [[nodiscard]] bool playable_in_rooms() const { return rooms; }
};

const ModeRules& rules_of(Mode mode);
inline const RotationSystem& rotation_of(Mode mode) {
  return *rules_of(mode).mechanics.rotation;
}
inline std::string_view name_of(Mode mode) {
  return rules_of(mode).name;
}
std::optional<Mode> mode_from_name(std::string_view name);

}  // namespace tenwide::rules
