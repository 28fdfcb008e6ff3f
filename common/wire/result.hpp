#pragma once

#include <cstddef>
#include <optional>

#include "proto/protocol.pb.h"

namespace tenwide::wire {

/// Whether two seats won or lost together.
bool same_side(const pb::Result& result, std::size_t a, std::size_t b);
/// The first seat of the side that has won. Nothing for a draw, or for a match that the host ended.
std::optional<std::size_t> winning_seat(const pb::Result& result);

}  // namespace tenwide::wire
