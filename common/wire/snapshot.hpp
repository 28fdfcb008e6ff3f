#pragma once

#include <cstdint>
#include <optional>

#include "common/rules/board.hpp"
#include "proto/board.pb.h"

namespace tenwide::wire {

/// Each of these overwrites `out`, which can be reused to save its allocations.
/// What anyone may see: enough to draw the board.
void write_public_snapshot(const rules::Board& board, pb::Snapshot& out);
/// What the board's own player sees: enough to play on from it.
void write_own_snapshot(const rules::Board& board, std::uint32_t ack, Millis wall, pb::Snapshot& out);

/// Takes the field and every piece out of a snapshot.
void hide_for_pause(pb::Snapshot& snapshot);

/// Nothing, if the rules could not be trusted with it. A paused snapshot gives an empty field and no pieces.
/// Under unknown mechanics the falling piece is part of the field, since only its cells can be understood.
std::optional<rules::Board> read_snapshot(const pb::Snapshot& snapshot, const rules::SharedRuleset& ruleset);

/// The server's clock when it wrote a player's own snapshot.
inline Millis wall_of(const pb::Snapshot& snapshot) {
  return Millis{snapshot.time_ms()} + snapshot.wall_lead_ms();
}

}  // namespace tenwide::wire
