#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/base/ascii.hpp"

namespace tenwide::rules {

enum class Action : std::uint8_t { Left, Right, Clockwise, Anticlockwise, Soft, Drop, Hold };

inline constexpr std::array kActions{Action::Left, Action::Right, Action::Clockwise, Action::Anticlockwise,
                                     Action::Soft, Action::Drop,  Action::Hold};

constexpr std::string_view name_of(Action action) {
  constexpr std::array<std::string_view, kActions.size()> kNames{"left", "right", "cw",  "ccw",
                                                                 "soft", "drop",  "hold"};
  return kNames[static_cast<std::size_t>(action)];
}

/// Takes either letter case.
constexpr std::optional<Action> action_from_name(std::string_view name) {
  for (const Action action : kActions) {
    if (equal_ignoring_case(name, name_of(action))) return action;
  }
  return std::nullopt;
}

}  // namespace tenwide::rules
