#pragma once

#include <string>

#include "common/rules/board.hpp"

/// The numbers that a ruleset asks to be shown.
namespace tenwide::ui {

std::string title_of(rules::Statistic statistic);
std::string value_of(rules::Statistic statistic, const rules::Board& board);

}  // namespace tenwide::ui
