#pragma once

#include <string_view>

#include "common/rules/ruleset.hpp"

/// All that a mode's file needs. NAME.cpp defines `Ruleset NAME()`, and catalogue.txt lists NAME.
namespace tenwide::modes {

using rules::kClassicActions;
using rules::kClassicMechanics;
using rules::kModernActions;
using rules::kModernMechanics;
using rules::Piece;
using rules::Ranking;
using rules::Ruleset;
using rules::Statistic;

/// The words with their translations from common/locale. `english` must be a literal, for xgettext to find.
rules::Text translatable(std::string_view english);

}  // namespace tenwide::modes
