#pragma once

#include "common/rules/ruleset.hpp"

namespace tenwide::rules {

/// Makes a match easier or harder for one player.
struct Handicap {
  int send_percent = 100;  ///< Of the garbage that they send.
  int take_percent = 100;  ///< Of the garbage that other players send them.
  int levels = 0;          ///< Added to their level.
  int rows = 0;            ///< Of garbage to start on.

  /// Otherwise it changes only the garbage that arrives, which a replay records anyway.
  [[nodiscard]] bool changes_ruleset() const { return levels != 0 || rows != 0; }
  bool operator==(const Handicap&) const = default;
};

/// The rules of that player's own game.
SharedRuleset with_handicap(const SharedRuleset& ruleset, const Handicap& handicap);

}  // namespace tenwide::rules
