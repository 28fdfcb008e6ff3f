#include "common/bot/position.hpp"

#include <algorithm>

#include "common/bot/aim.hpp"
#include "common/rules/game.hpp"

namespace tenwide::bot {

std::uint64_t Position::hash() const {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;
  std::uint64_t hash = (held ? index_of(*held) + 1 : 0) | pieces_taken << 4 | (difficult_chain ? 1 : 0) << 8 |
                       static_cast<std::uint64_t>(garbage_gone) << 16 |
                       static_cast<std::uint64_t>(streak) << 40;
  for (const Column column : grid.columns) hash = std::rotl(hash * kGoldenRatio, 29) ^ column;
  return hash * kGoldenRatio;
}

ForwardModel::ForwardModel(const rules::Board& board)
    : shapes_(shapes_of(board.ruleset->mechanics)),
      can_hold_(board.ruleset->allows(rules::Action::Hold)),
      digs_(board.ruleset->goal.starting_rows),
      start_{.grid = Grid::of(board.field),
             .held = board.held,
             .difficult_chain = board.difficult_chain,
             .streak = board.streak},
      queue_(1 + board.next.size(), board.falling->piece) {
  std::ranges::copy(board.next, queue_.begin() + 1);
  for (const rules::Garbage& garbage : board.pending) {
    // More than a fieldful changes no plan.
    const int rows = std::min(garbage.rows, rules::kMaxRows - static_cast<int>(holes_.size()));
    holes_.insert(holes_.end(), rows, garbage.hole);
  }
  if (const int goal = board.ruleset->goal.lines;
      aim_of(*board.ruleset) == Aim::Speed && (digs_ || goal > 0)) {
    const int rows = digs_ ? std::popcount(board.starting_rows) : goal - board.lines;
    start_.rows_to_goal = static_cast<std::int16_t>(std::min<int>(rows, INT16_MAX));
  }
  Column entrance = 0;
  for (const Column column : shapes_.entrance()) entrance |= column;
  safe_height_ = std::countr_zero(entrance);
}

std::optional<rules::Piece> ForwardModel::piece(const Position& position, bool hold) const {
  if (hold && !can_hold_) return std::nullopt;
  if (hold && position.held) return position.held;
  const std::size_t index = position.pieces_taken + (hold ? 1 : 0);
  return index < queue_.size() ? std::optional(queue_[index]) : std::nullopt;
}

std::optional<rules::Piece> ForwardModel::held_after(const Position& position, bool hold) const {
  return hold ? piece(position, false) : position.held;
}

LockResult ForwardModel::lock_result(const Position& position, const Landing& at, int rows,
                                     bool perfect) const {
  rules::Clear clear{.rows = rows, .spin = at.spin};
  if (shapes_.mechanics().bonuses) {
    clear.combo = position.streak;
    clear.back_to_back = position.difficult_chain && clear.difficult();
    clear.perfect = perfect;
  }
  return {clear, shapes_.mechanics().reward(clear).attack};
}

int ForwardModel::rows_to_goal_after(const Position& position, const Landing& at) const {
  Grid grid = position.grid;
  const Column full = grid.add(shapes_.of(at), at.x, at.y);
  // The starting rows that are left are the lowest ones.
  const int rows = std::popcount(digs_ ? full & rows_below(*position.rows_to_goal) : full);
  return std::max(0, *position.rows_to_goal - rows);
}

Position ForwardModel::after(Position position, const Choice& choice) const {
  if (position.rows_to_goal)
    position.rows_to_goal = static_cast<std::int16_t>(rows_to_goal_after(position, choice.at));
  const int pieces = choice.hold && !position.held ? 2 : 1;
  position.held = held_after(position, choice.hold);
  position.pieces_taken += pieces;
  const int rows = position.grid.lock(shapes_.of(choice.at), choice.at.x, choice.at.y);
  if (rows == 0) {
    position.streak = 0;
    for (int left = std::min(garbage_left(position), rules::kMostRowsRisingAtOnce); left > 0; --left) {
      position.grid.raise(holes_[position.garbage_gone++]);
    }
    return position;
  }
  const LockResult lock = lock_result(position, choice.at, rows, position.grid.stack_height() == 0);
  position.garbage_gone += std::min(lock.attack, garbage_left(position));
  if (shapes_.mechanics().bonuses) {
    position.difficult_chain = lock.clear.difficult();
    ++position.streak;
  }
  return position;
}

bool ForwardModel::safe(const Position& position, const Choice& choice) const {
  if (choice.at.y >= rules::kVisibleRows) return false;
  const Position next = after(position, choice);
  if (next.rows_to_goal == 0) return true;
  return next.grid.stack_height() <= shapes_.mechanics().height && !next.grid.overlaps(shapes_.entrance());
}

}  // namespace tenwide::bot
