#include "common/wire/result.hpp"

#include <cstdint>

namespace tenwide::wire {

bool same_side(const pb::Result& result, std::size_t a, std::size_t b) {
  const std::uint32_t team = result.standings(static_cast<int>(a)).team();
  return a == b || (team != 0 && team == result.standings(static_cast<int>(b)).team());
}

std::optional<std::size_t> winning_seat(const pb::Result& result) {
  std::optional<std::size_t> first;
  for (int seat = 0; seat < result.standings_size(); ++seat) {
    if (result.standings(seat).place() != 1) continue;
    if (!first) first = seat;
    if (!same_side(result, *first, seat)) return std::nullopt;
  }
  return result.stopped() ? std::nullopt : first;
}

}  // namespace tenwide::wire
