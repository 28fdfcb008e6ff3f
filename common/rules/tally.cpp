#include "common/rules/tally.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tenwide::rules {
namespace {

int garbage_rows_in(const Field& field) {
  int rows = 0;
  // A garbage row has one hole, so one of any two of its cells is garbage.
  for (int y = 0; y < field.height(); ++y) {
    if (field.at({0, y}) == Cell::Garbage || field.at({1, y}) == Cell::Garbage) ++rows;
  }
  return rows;
}

}  // namespace

int garbage_gone(const Board& board) {
  return board.ruleset->starting_rows + board.risen - garbage_rows_in(board.field);
}

void Tally::count_garbage(const Board& board) {
  if (board.last_lock->clear.rows > 0) garbage_cleared_ = garbage_gone(board);
}

void Tally::locked(const Board& board) {
  count_garbage(board);
  if (board.attack() > attack_at(board.time)) attacks_.push_back({board.time, board.attack()});
  // Rows leave the queue in order, whether they rise or are cancelled.
  if (std::exchange(risen_, board.risen) != board.risen)
    last_to_rise_ = std::ranges::lower_bound(lots_, board.risen + board.cancelled, {}, &Lot::end)->from;
}

void Tally::queued(int rows, std::optional<std::size_t> from) {
  lots_.push_back({(lots_.empty() ? 0 : lots_.back().end) + rows, from});
}

int Tally::attack_at(Millis time) const {
  const auto later = std::ranges::upper_bound(attacks_, time, {}, &AttackSoFar::time);
  return later == attacks_.begin() ? 0 : std::prev(later)->attack;
}

std::optional<std::size_t> Tally::knocked_out_by(const Board& board) const {
  return board.ending == Ending::ToppedOut ? last_to_rise_ : std::nullopt;
}

}  // namespace tenwide::rules
