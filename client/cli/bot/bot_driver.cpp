#include "client/cli/bot/bot_driver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/native/network.hpp"
#include "common/bot/keys.hpp"

namespace tenwide::cli {
namespace {

/// Nothing to do until the server speaks, which ends the wait.
constexpr Millis kUntilNextMessage = 250;
/// The server waits a second for stamped keys. After a longer search than this, they are planned afresh.
constexpr Millis kLongestBackdatedSearch = 400;

/// The longest wait for a preview that could be done without.
constexpr Millis kLongestWaitForPreview = 100;

/// The time before a drop that is kept for an engine's answer.
constexpr Millis kTimeToAnswer = 100;

/// For how long the piece will still have room to turn and to cross the whole stack.
Millis time_above_stack(const rules::Board& board) {
  constexpr int kRowsToTurnIn = 3;
  const int air = board.ruleset->rotation().bottom(*board.falling) - board.field.stack_height();
  return std::max(0, air - kRowsToTurnIn) * rules::fall_interval(board.level());
}

}  // namespace

Millis BotDriver::drive(Millis now) {
  const rules::Board* board = session_.board_at(now);
  if (board == nullptr || board->over() || resigned_) return kUntilNextMessage;
  if (pieces_ > 0 && board->locks >= pieces_) {
    if (session_.settled()) resign();
    return kUntilNextMessage;
  }
  if (!plan_ || plan_->aim != board->aim) {
    if (const Millis wait = wait_for_previews(*board, now); wait > 0) return wait;
    begin_piece(*board, now);
  }
  if (!plan_->move) {
    if (now < plan_->think_at) return plan_->think_at - now;
    make_plan(now);
    return 0;
  }
  const auto drop_at = static_cast<Millis>(std::ceil(*drop_at_));
  if (now < drop_at) return drop_at - now;
  steer(now);  // Again, in case the server has put the piece somewhere else.
  session_.act(rules::Action::Drop, now);
  plan_.reset();
  return 0;
}

void BotDriver::resign() {
  if (!std::exchange(resigned_, true)) session_.resign();
}

/// A predicted board runs short of previews when it is ahead of the server. It is given a moment to fill up,
/// while the piece has not begun to fall. Half are always awaited, so that the keys cannot outrun the server.
Millis BotDriver::wait_for_previews(const rules::Board& board, Millis now) {
  const int previews = board.ruleset->mechanics.previews;
  if (!board.falling || 2 * std::ssize(board.next) < previews) return kUntilNextMessage;
  if (std::ssize(board.next) == previews) return 0;
  if (!plan_by_) {
    plan_by_ = now + std::min({kLongestWaitForPreview, static_cast<Millis>(interval_ms_ / 4),
                               (board.step_due - board.time) / 2});
  }
  return *plan_by_ - now;
}

void BotDriver::begin_piece(const rules::Board& board, Millis now) {
  plan_by_.reset();
  // There are fewer after the server has gone back to a checkpoint.
  if (board.locks != locks_when_scheduled_) {
    // Late drops are not made up for, nor are pieces that gravity locked early.
    const auto time = static_cast<double>(now);
    drop_at_ = std::clamp(drop_at_.value_or(time) + interval_ms_, time, time + 2 * interval_ms_);
    locks_when_scheduled_ = board.locks;
  }
  plan_ = Plan{.aim = board.aim, .think_at = now};
  if (!chooser_.prepare(board)) return;
  const auto until_drop = static_cast<Millis>(*drop_at_) - now;
  plan_->think_at += std::min(until_drop - std::min(until_drop / 4, kTimeToAnswer), time_above_stack(board));
}

void BotDriver::make_plan(Millis now) {
  plan_->move = chooser_.think(*session_.own_board());
  if (const Millis later = client::steady_now(); later - now > kLongestBackdatedSearch) now = later;
  steer(now);
}

/// Presses all but the Drop. A piece that can no longer get to its place is left where it is.
void BotDriver::steer(Millis now) {
  const rules::Board* board = session_.board_at(now);
  if (board == nullptr || board->aim != plan_->aim) return;
  const bot::Move& move = *plan_->move;
  const auto keys = find_keys(*board, move.hold && !board->hold_used,
                              bot::shapes_of(board->ruleset->mechanics).landing(move.placement, move.spin));
  if (!keys) return;
  for (std::size_t key = 0; key + 1 < keys->actions.size(); ++key) session_.act(keys->actions[key], now);
  plan_->aim = session_.own_board()->aim;  // A hold changes it.
}

}  // namespace tenwide::cli
