#include "common/rules/garbage_router.hpp"

#include <algorithm>

namespace tenwide::rules {
namespace {

/// Three percentages, multiplied.
constexpr std::int64_t kWholeRow = 1'000'000;

int rows_for_each_hole(HoleMoves moves, int rows) {
  if (moves == HoleMoves::EveryRow) return 1;
  return moves == HoleMoves::EveryTwoRows ? 2 : rows;
}

}  // namespace

std::optional<GarbageRouter::Delivery> GarbageRouter::route(std::span<const Game> games,
                                                            std::span<const Entrant> entrants,
                                                            std::size_t from, int attack, Millis due) {
  const std::vector<std::size_t> candidates = targets(games, entrants, from);
  if (candidates.empty()) return std::nullopt;
  const std::uint64_t choice = next_number();
  Delivery delivery{.to = candidates[choice / kWidth % candidates.size()]};

  std::int64_t& owed = seats_[from].millionths;
  owed += std::int64_t{attack} * rules_.percent * entrants[from].handicap.send_percent *
          entrants[delivery.to].handicap.take_percent;
  delivery.rows = static_cast<int>(owed / kWholeRow);
  owed %= kWholeRow;
  if (delivery.rows == 0) return std::nullopt;

  seats_[delivery.to].last_attacker = from;
  const int lot = rows_for_each_hole(rules_.hole_moves, delivery.rows);
  int hole = hole_of(choice);
  for (int left = delivery.rows; left > 0; left -= lot) {
    if (left < delivery.rows) hole = static_cast<int>((hole + 1 + next_number() % (kWidth - 1)) % kWidth);
    delivery.lots.push_back({.rows = std::min(left, lot), .hole = hole, .due = due});
  }
  return delivery;
}

int GarbageRouter::hole_of(std::uint64_t number) {
  const int hole = fixed_hole_.value_or(static_cast<int>(number % kWidth));
  if (rules_.hole_moves == HoleMoves::Never) fixed_hole_ = hole;
  return hole;
}

/// The living opponents that the targeting prefers, or else all of them.
std::vector<std::size_t> GarbageRouter::targets(std::span<const Game> games,
                                                std::span<const Entrant> entrants, std::size_t from) const {
  const auto preference = [&](std::size_t seat) {
    switch (rules_.targeting) {
      case Targeting::Attackers: return seat == seats_[from].last_attacker ? 1 : 0;
      case Targeting::NearlyOut: return games[seat].board().threatened_height();
      case Targeting::Chosen: return seat == seats_[from].chosen ? 1 : 0;
      case Targeting::Random: break;
    }
    return 0;
  };
  std::vector<std::size_t> best;
  int highest = 0;
  for (std::size_t seat = 0; seat < games.size(); ++seat) {
    if (same_side(entrants, from, seat) || games[seat].board().over()) continue;
    const int preferred = preference(seat);
    if (preferred > highest) best.clear();
    highest = std::max(highest, preferred);
    if (preferred == highest) best.push_back(seat);
  }
  return best;
}

}  // namespace tenwide::rules
