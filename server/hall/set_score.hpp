#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "proto/protocol.pb.h"
#include "server/hall/seat.hpp"

/// The score of a set: matches that are played until one side has won enough of them.
namespace tenwide::hall {

/// The score with which these seats begin a match. A new set begins if the last is over, or if fewer than two
/// of its sides play. Sides that have won nothing and do not play are left out.
pb::Set set_before(const std::optional<pb::Set>& last, std::uint32_t first_to, std::span<const Seat> seats);

/// A drawn match gives nobody a win. If a seat has left a rated set and lost this match, the winner takes the
/// set.
pb::Set set_after(pb::Set set, std::span<const Seat> seats, std::optional<std::size_t> winner,
                  std::optional<std::size_t> leaver);

}  // namespace tenwide::hall
