#pragma once

#include <string>

#include "common/rules/board.hpp"

namespace tenwide::rules {

/// The 28 lines that every command prints for a board: 20 rows, then 8 labelled values.
std::string board_text(const Board& board);

}  // namespace tenwide::rules
