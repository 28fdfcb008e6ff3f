#pragma once

#include <vector>

#include "common/rules/ruleset.hpp"

namespace tenwide::rules {

/// One press of a key that moves or turns a piece.
struct KeyPress {
  Action action = Action::Left;
  bool to_wall = false;  ///< The key is held until the piece is at the wall.

  bool operator==(const KeyPress&) const = default;
};

/// The fewest presses that take a new piece to this state and column on an open field, without the drop.
/// States that look alike, as those of I, S and Z do, count as one. Empty if the ruleset's actions cannot.
std::vector<KeyPress> fewest_presses(const Ruleset& ruleset, const Placement& target);

}  // namespace tenwide::rules
