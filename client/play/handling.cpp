#include "client/play/handling.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

/// A frame that took longer than this makes no repeats for the rest.
constexpr Millis kLongestCatchUp = 1000;
/// The pace of repeats on a board that is not predicted, and so does not answer at once.
constexpr Millis kUnseenRepeatInterval = 20;

bool can_move(const rules::Board& board, rules::Action action) {
  if (board.ruleset->has_unknown_mechanics) return true;  // Only the server can tell.
  rules::Point step{0, -1};
  if (action != rules::Action::Soft) step = {action == rules::Action::Left ? -1 : 1, 0};
  return board.falling && board.ruleset->rotation().fits(board.field, board.falling->moved(step));
}

bool is_direction(Command command) {
  return command == Command::Left || command == Command::Right;
}

}  // namespace

std::optional<Command> Handling::press(Key key, Millis when) {
  advance_to(when);
  const auto command = bindings_.command_of(key);
  if (!command || std::ranges::count(held_, key, &Held::key) > 0) return std::nullopt;
  hold(key, *command);
  return action_of(*command) ? std::nullopt : command;
}

void Handling::press_button(rules::Action action, Millis when) {
  advance_to(when);
  const auto same = [action](const Held& held) { return !held.key && action_of(held.command) == action; };
  if (std::ranges::none_of(held_, same)) hold(std::nullopt, command_for(action));
}

void Handling::release_button(rules::Action action, Millis when) {
  release_if([action](const Held& held) { return !held.key && action_of(held.command) == action; }, when);
}

void Handling::act_once(rules::Action action, Millis when, rules::Keying keying) {
  advance_to(when);
  if (action == rules::Action::Drop) {
    drop();
  } else if (observe_board() != nullptr) {
    game_.act(action, time_, keying);
  } else {
    press_early(action);
  }
}

void Handling::count_down(const rules::SharedRuleset* ruleset) {
  if (ruleset == nullptr) return opening_.reset();
  if (!opening_) early_ = {};
  opening_ = rules::Board{.ruleset = *ruleset, .field = rules::Field()};
}

void Handling::press_early(rules::Action action) {
  using enum rules::Action;
  if (!opening_ || !opening_->ruleset->allows(action)) return;
  early_.can_flip = opening_->ruleset->allows(Flip);
  if (action == Hold) early_.hold = true;
  if (action == Clockwise) early_.quarter_turns += 1;
  if (action == Flip) early_.quarter_turns += 2;
  if (action == Anticlockwise) early_.quarter_turns += 3;
  early_.quarter_turns %= 4;
}

std::vector<rules::Action> Handling::early_actions() const {
  using enum rules::Action;
  std::vector<rules::Action> actions;
  if (early_.hold) actions.push_back(Hold);
  if (early_.quarter_turns == 3) {
    actions.push_back(Anticlockwise);
  } else if (early_.quarter_turns == 2 && early_.can_flip) {
    actions.push_back(Flip);
  } else {
    actions.insert(actions.end(), static_cast<std::size_t>(early_.quarter_turns), Clockwise);
  }
  return actions;
}

void Handling::hold(std::optional<Key> key, Command command) {
  held_.push_back({key, command, time_});
  const auto action = action_of(command);
  if (!action) return;

  const bool no_board = observe_board() == nullptr;
  if (is_direction(command)) {
    shift_due_ = time_ + timing_.repeat_delay;
    held_.back().step_owed = no_board;
  }
  if (command == Command::Soft) {
    soft_due_ = time_ + timing_.soft_drop_interval;
    soft_spent_ = false;
    if (no_board) piece_.reset();
  }
  if (command == Command::Drop) {
    drop();
  } else if (no_board) {
    press_early(*action);
  } else {
    game_.act(*action, time_, rules::Keying::Press);
  }
}

void Handling::adopt(std::span<const Key> down, Millis when) {
  advance_to(when);
  for (const Key key : down) {
    const auto command = bindings_.command_of(key);
    if (!command || !is_direction(*command) || std::ranges::count(held_, key, &Held::key) > 0) continue;
    held_.push_back({key, *command, time_ - timing_.repeat_delay});
    shift_due_ = time_;
  }
}

void Handling::release(Key key, Millis when) {
  release_if([key](const Held& held) { return held.key == key; }, when);
}

void Handling::release_all(Millis when) {
  release_if([](const Held&) { return true; }, when);
}

void Handling::unplug_gamepad(Millis when) {
  release_if([](const Held& held) { return held.key && is_gamepad(*held.key); }, when);
}

void Handling::lose_focus(Millis when) {
  release_all(when);
  game_.pause_if_allowed();
}

void Handling::advance_to(Millis now) {
  // A millisecond at a time, so that a repeat meets the same board whatever the frame rate.
  time_ = std::max(time_, now - kLongestCatchUp);
  while (time_ < now) {
    ++time_;
    if (observe_board() == nullptr) {
      time_ = now;
      return;
    }
    take_owed_step();
    if (const Held* const shift = latest_of(Command::Left, Command::Right)) {
      repeat(*action_of(shift->command), timing_.repeat_interval, shift_due_);
    }
    if (latest_of(Command::Soft, Command::Soft) != nullptr) {
      repeat(rules::Action::Soft, timing_.soft_drop_interval, soft_due_);
    }
  }
}

const Handling::Held* Handling::latest_of(Command one, Command other) const {
  const auto found = std::find_if(held_.rbegin(), held_.rend(), [&](const Held& held) {
    return held.command == one || held.command == other;
  });
  return found == held_.rend() ? nullptr : &*found;
}

void Handling::release_if(const std::function<bool(const Held&)>& released, Millis when) {
  advance_to(when);
  const Held* const before = latest_of(Command::Left, Command::Right);
  const bool leader_released = before != nullptr && released(*before);
  std::erase_if(held_, released);
  // A direction that is still held takes over, with the charge that it has built up.
  if (const Held* const next = latest_of(Command::Left, Command::Right); next != nullptr && leader_released) {
    shift_due_ = std::max(next->since + timing_.repeat_delay, time_ + timing_.repeat_interval);
  }
}

/// The board at this moment. Notes a lock that the drop key did not make.
const rules::Board* Handling::observe_board() {
  const rules::Board* board = game_.board_at(time_);
  if (board != nullptr && board->over() && opening_) board = nullptr;  // It is the last game's.
  if (board != nullptr && (early_.hold || early_.quarter_turns != 0)) {
    for (const rules::Action action : early_actions()) game_.act(action, time_, rules::Keying::Press);
    early_ = {};
    board = game_.board_at(time_);
  }
  if (board == nullptr) {
    locks_.reset();
    dropping_ = false;
    return nullptr;
  }
  if (locks_ && board->locks > *locks_ && !std::exchange(dropping_, false)) locked_by_itself_at_ = time_;
  locks_ = board->locks;
  const std::pair piece(board->locks, board->hold_used);
  if (std::exchange(piece_, piece).value_or(piece) != piece) soft_spent_ = true;
  return board;
}

/// A direction that is charged by now repeats at once instead.
void Handling::take_owed_step() {
  const Held* const shift = latest_of(Command::Left, Command::Right);
  if (shift != nullptr && shift->step_owed && time_ < shift_due_)
    game_.act(*action_of(shift->command), time_, rules::Keying::Press);
  for (Held& held : held_) held.step_owed = false;
}

/// A repeat that is blocked stays due, so that the piece slips into the first gap.
void Handling::repeat(rules::Action action, int interval, Millis& due) {
  for (int count = 0; time_ >= due && count < rules::kMaxRows; ++count) {
    const rules::Board* board = observe_board();
    if (board == nullptr || !can_move(*board, action)) return;
    if (action == rules::Action::Soft && soft_spent_ && !timing_.soft_drop_carries_over) return;
    const auto from = board->falling;
    game_.act(action, time_, rules::Keying::Repeat);
    board = observe_board();
    const bool seen = board != nullptr && board->falling != from;
    due = time_ + (seen ? interval : std::max<Millis>(interval, kUnseenRepeatInterval));
  }
}

void Handling::drop() {
  if (observe_board() == nullptr) return;
  if (locked_by_itself_at_ && time_ < *locked_by_itself_at_ + timing_.drop_guard) return;
  dropping_ = true;
  soft_spent_ = true;  // A board that is not predicted shows the lock only later.
  game_.act(rules::Action::Drop, time_, rules::Keying::Press);
  observe_board();
}

}  // namespace tenwide::client
