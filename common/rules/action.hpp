#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "common/base/ascii.hpp"

namespace tenwide::rules {

enum class Action : std::uint8_t { Left, Right, Clockwise, Anticlockwise, Soft, Drop, Hold, Flip };

inline constexpr std::array kActions{Action::Left, Action::Right, Action::Clockwise, Action::Anticlockwise,
                                     Action::Soft, Action::Drop,  Action::Hold,      Action::Flip};

constexpr std::string_view name_of(Action action) {
  constexpr std::array<std::string_view, kActions.size()> kNames{"left", "right", "cw",   "ccw",
                                                                 "soft", "drop",  "hold", "flip"};
  return kNames[static_cast<std::size_t>(action)];
}

/// Takes either letter case.
constexpr std::optional<Action> action_from_name(std::string_view name) {
  for (const Action action : kActions) {
    if (equal_ignoring_case(name, name_of(action))) return action;
  }
  return std::nullopt;
}

/// Where an action came from. Bots, scripts and release 1.0 do not say.
enum class Keying : std::uint8_t { Unknown, Press, Repeat };

/// Only moves and the soft drop repeat, so any other action that tells is a press.
constexpr bool is_press(Action action, Keying keying) {
  const bool repeats = action == Action::Left || action == Action::Right || action == Action::Soft;
  return keying == Keying::Press || (keying == Keying::Repeat && !repeats);
}

class ActionSet {
 public:
  constexpr ActionSet() = default;
  constexpr ActionSet(std::initializer_list<Action> actions) {
    for (const Action action : actions) insert(action);
  }

  [[nodiscard]] constexpr bool contains(Action action) const { return (bits_ & bit_of(action)) != 0; }
  constexpr void insert(Action action) { bits_ |= bit_of(action); }
  constexpr void erase(Action action) { bits_ &= ~bit_of(action); }

  bool operator==(const ActionSet&) const = default;

 private:
  static constexpr unsigned bit_of(Action action) { return 1U << static_cast<unsigned>(action); }

  unsigned bits_ = 0;
};

inline constexpr ActionSet kClassicActions{Action::Left,          Action::Right, Action::Clockwise,
                                           Action::Anticlockwise, Action::Soft,  Action::Drop};
inline constexpr ActionSet kModernActions{Action::Left,          Action::Right, Action::Clockwise,
                                          Action::Anticlockwise, Action::Soft,  Action::Drop,
                                          Action::Hold,          Action::Flip};

}  // namespace tenwide::rules
