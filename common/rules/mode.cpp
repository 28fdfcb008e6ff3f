#include "common/rules/mode.hpp"

#include "common/modes/catalogue.hpp"

namespace tenwide::rules {

const ModeRules& rules_of(Mode mode) {
  static const std::array kAll{
      ModeRules{"classic", {kClassicMechanics, false}, Ranking::HighestScore, 0, true, true},
      ModeRules{"marathon", {kModernMechanics, true}, Ranking::HighestScore, 150},
      ModeRules{"sprint", {kModernMechanics, true}, Ranking::ShortestTime, 40, false},
      ModeRules{"versus", {kModernMechanics, true}, Ranking::Rating, 0, true, true}};
  return kAll[static_cast<std::size_t>(mode)];
}

SharedRuleset::SharedRuleset(Mode mode)
    : SharedRuleset(*modes::built_in().find({std::string(name_of(mode)), 1})) {}

std::optional<Mode> mode_from_name(std::string_view name) {
  for (const Mode mode : kModes) {
    if (equal_ignoring_case(name, name_of(mode))) return mode;
  }
  return std::nullopt;
}

}  // namespace tenwide::rules
