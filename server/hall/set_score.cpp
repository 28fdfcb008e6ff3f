#include "server/hall/set_score.hpp"

#include <algorithm>

namespace tenwide::hall {
namespace {

bool plays_for(const Seat& seat, const pb::Set::Side& side) {
  const auto team = static_cast<std::uint32_t>(seat.entrant.team);
  return side.team() == team && (team != 0 || side.member() == seat.member);
}

int side_of(const pb::Set& set, const Seat& seat) {
  const auto found =
      std::ranges::find_if(set.sides(), [&](const pb::Set::Side& side) { return plays_for(seat, side); });
  return static_cast<int>(found - set.sides().begin());
}

}  // namespace

pb::Set set_before(const std::optional<pb::Set>& last, std::uint32_t first_to, std::span<const Seat> seats) {
  const auto plays = [&](const pb::Set::Side& side) {
    return std::ranges::any_of(seats, [&](const Seat& seat) { return plays_for(seat, side); });
  };
  pb::Set set;
  set.set_first_to(first_to);
  if (last && !last->has_winner() && std::ranges::count_if(last->sides(), plays) >= 2) {
    set.set_matches(last->matches());
    for (const pb::Set::Side& side : last->sides()) {
      if (side.wins() > 0 || plays(side)) *set.add_sides() = side;
    }
  }
  for (const Seat& seat : seats) {
    if (side_of(set, seat) < set.sides_size()) continue;
    pb::Set::Side& side = *set.add_sides();
    side.set_team(seat.entrant.team);
    if (seat.entrant.team != 0) continue;
    side.set_member(seat.member);
    side.set_name(seat.name.shown);
  }
  return set;
}

pb::Set set_after(pb::Set set, std::span<const Seat> seats, std::optional<std::size_t> winner,
                  std::optional<std::size_t> leaver) {
  set.set_matches(set.matches() + 1);
  if (!winner) return set;
  const int index = side_of(set, seats[*winner]);
  pb::Set::Side& side = *set.mutable_sides(index);
  side.set_wins(side.wins() + 1);
  set.set_forfeited(leaver && leaver != winner);
  if (set.forfeited() || side.wins() == set.first_to()) set.set_winner(index);
  return set;
}

}  // namespace tenwide::hall
