#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "common/base/ascii.hpp"

namespace tenwide::client {

/// How fingers steer a piece.
enum class TouchScheme { Gestures, Buttons, Swipes };

inline constexpr std::array kTouchSchemes{TouchScheme::Gestures, TouchScheme::Buttons, TouchScheme::Swipes};

constexpr std::string_view name_of(TouchScheme scheme) {
  constexpr std::array<std::string_view, kTouchSchemes.size()> kNames{"gestures", "buttons", "swipes"};
  return kNames[static_cast<std::size_t>(scheme)];
}

/// Takes either letter case.
constexpr std::optional<TouchScheme> touch_scheme_from_name(std::string_view name) {
  for (const TouchScheme scheme : kTouchSchemes) {
    if (equal_ignoring_case(name, name_of(scheme))) return scheme;
  }
  return std::nullopt;
}

/// The sensitivities are in per cent. At twice the value, a finger needs half the distance or half the speed.
struct TouchSettings {
  static constexpr int kLeast = 50;
  static constexpr int kMost = 200;

  TouchScheme scheme = TouchScheme::Gestures;
  int drag = 100;
  int soft_drop = 100;
  int flick = 100;
  bool left_handed = false;  ///< The buttons that move and those that turn change sides.

  bool operator==(const TouchSettings&) const = default;
};

}  // namespace tenwide::client
