#include "common/rules/key_counter.hpp"

#include <algorithm>
#include <bit>

#include "common/rules/finesse.hpp"

namespace tenwide::rules {

KeyCounter::KeyCounter(const Board& board) {
  begin_piece(board);
}

KeyCounter::KeyCounter(const Board& board, const State& state) : KeyCounter(board) {
  state_ = state;
}

bool KeyCounter::advance_to(Game& game, Millis time) {
  // Timer by timer, since a board remembers only its latest lock.
  bool fired = false;
  for (auto due = game.next_timer(); due && *due <= time; due = game.next_timer()) {
    fired = game.advance_to(*due);
    observe(game.board());
  }
  game.advance_to(time);
  return fired;
}

bool KeyCounter::apply(Game& game, Action action, Keying keying) {
  if (!game.board().falling || !game.board().ruleset->allows(action)) return false;
  const bool applied = game.apply(action);
  if (!applied && !is_press(action, keying)) return false;
  (keying == Keying::Unknown ? state_.untold : state_.told) = true;
  if (is_press(action, keying)) {
    ++state_.presses;
    if (action != Action::Soft && action != Action::Drop && action != Action::Hold) ++state_.steering_presses;
  }
  if (applied && action == Action::Hold) state_.steering_presses = 0;
  observe(game.board());
  return applied;
}

void KeyCounter::observe(const Board& board) {
  if (board.over()) state_.counts.presses = state_.presses;
  if (board.locks == locks_) return;
  state_.last_faults = faults_of(*board.last_lock, *board.ruleset);
  state_.counts = {state_.presses, state_.counts.faults + state_.last_faults};
  begin_piece(board);
}

std::optional<KeyCounts> KeyCounter::counts() const {
  return state_.told && !state_.untold ? std::optional(state_.counts) : std::nullopt;
}

int KeyCounter::faults_of(const Lock& lock, const Ruleset& ruleset) const {
  const auto covered = [&](Point cell) { return cell.y < heights_[static_cast<std::size_t>(cell.x)]; };
  const bool tucked = std::ranges::any_of(ruleset.rotation().cells(lock.placement), covered);
  if (state_.steering_presses == 0 || tucked || lock.clear.spin != Spin::None) return 0;
  return std::max(state_.steering_presses - static_cast<int>(fewest_presses(ruleset, lock.placement).size()),
                  0);
}

void KeyCounter::begin_piece(const Board& board) {
  locks_ = board.locks;
  state_.steering_presses = 0;
  heights_ = {};
  for (int y = 0; y < board.field.height(); ++y) {
    for (unsigned row = board.field.row(y); row != 0; row &= row - 1)
      heights_[static_cast<std::size_t>(std::countr_zero(row))] = y + 1;
  }
}

}  // namespace tenwide::rules
