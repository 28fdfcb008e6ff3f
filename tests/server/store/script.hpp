#pragma once

#include <functional>
#include <string_view>

#include "common/rules/ruleset.hpp"
#include "server/store/requests.hpp"
#include "tests/support/modes.hpp"

/// Real games, played by a program with the timing that a test chooses.
namespace tenwide::store {

/// Each gives a time for the piece with that number, from 0. The defaults pass for a person's.
struct Script {
  using Timing = std::function<Millis(int)>;

  int pieces = 110;  ///< It resigns after these, unless the game is over.
  Timing drop_interval = [](int piece) { return 200 + piece % 3 * 150; };
  /// From the other keys, which are at least two and come together, to the drop.
  Timing drop_delay = [](int) { return 50; };
};

Script::Timing always(Millis time);
/// Flagged for its speed.
Script hasty_script();

Record scripted_game(int number, std::string_view name, const Script& script,
                     const rules::SharedRuleset& mode = test::mode("marathon"));
/// A rated match, which whoever plays for longer wins.
Record scripted_match(int number, std::string_view first, const Script& firsts, std::string_view second,
                      const Script& seconds);

}  // namespace tenwide::store
