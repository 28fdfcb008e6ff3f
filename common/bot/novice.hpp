#pragma once

#include "common/bot/grid.hpp"

namespace tenwide::bot {

/// How much the novice likes a landing.
int novice_score(const Shapes& shapes, const Grid& grid, const Landing& at);

}  // namespace tenwide::bot
