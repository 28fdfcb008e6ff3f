#pragma once

#include <optional>

#include "common/bot/bot.hpp"
#include "common/bot/shapes.hpp"

namespace tenwide::bot {

/// The board after a hold, or nothing if the hold is not allowed or leaves no piece to play.
std::optional<rules::Board> after_hold(const rules::Board& board);

/// The fewest keys that lock a piece on the target's cells with the target's spin, after a hold if `hold`.
/// Nothing if there are none, or if the limit on moves at rest would lock the piece before the Drop.
std::optional<Move> find_keys(const rules::Board& board, bool hold, const Landing& target);

}  // namespace tenwide::bot
