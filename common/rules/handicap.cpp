#include "common/rules/handicap.hpp"

#include <algorithm>
#include <utility>

#include "common/rules/field.hpp"

namespace tenwide::rules {

SharedRuleset with_handicap(const SharedRuleset& ruleset, const Handicap& handicap) {
  if (!handicap.changes_ruleset()) return ruleset;
  Ruleset own = *ruleset;
  own.levels.extra += handicap.levels;
  own.starting_rows = std::min(own.starting_rows + handicap.rows, kVisibleRows);
  // Starting rows come in the snapshots, so a client needs no ruleset for them.
  own.custom = own.custom || handicap.levels != 0;
  return SharedRuleset(std::move(own));
}

}  // namespace tenwide::rules
