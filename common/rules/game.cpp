#include "common/rules/game.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tenwide::rules {
namespace {

// Ranges of the numbers that go into the aim; a lock's is below both.
constexpr int kHoldEvent = 1 << 16;
constexpr int kRiseEvent = 2 << 16;

int lock_event(const Placement& at) {
  return static_cast<int>(at.piece) | at.turns << 3 | (at.pivot.x + 1) << 5 | (at.pivot.y + 1) << 9;
}

/// No hole is in the same column as the one below it.
Field starting_field(const Ruleset& ruleset, Seed seed) {
  Field field(ruleset.mechanics.height);
  std::uint64_t hole = 0;
  for (int row = 0; row < ruleset.starting_rows; ++row) {
    const std::uint64_t number = draw(seed, Stream::StartingRows, row);
    hole = (row == 0 ? number : hole + 1 + number % (kWidth - 1)) % kWidth;
    field.raise(static_cast<int>(hole));
  }
  return field;
}

/// Takes the bits of the cleared rows out, and moves those above them down, as the field's rows move.
std::uint64_t without_rows(std::uint64_t rows, std::uint64_t cleared) {
  while (rows != 0 && cleared != 0) {
    const std::uint64_t highest = std::bit_floor(cleared);
    rows = (rows & (highest - 1)) | ((rows >> 1) & ~(highest - 1));
    cleared -= highest;
  }
  return rows;
}

constexpr std::uint64_t lowest_rows(int count) {
  return (std::uint64_t{1} << count) - 1;
}

}  // namespace

Game::Game(const SharedRuleset& ruleset, Seed seed)
    : Game(ruleset, Dealer(ruleset->mechanics.dealing, seed), starting_field(*ruleset, seed),
           ruleset->starting_rows) {}

Game::Game(const SharedRuleset& ruleset, Dealer dealer, const Field& field, int starting_rows)
    : board_{.ruleset = ruleset, .field = field, .starting_rows = lowest_rows(starting_rows)},
      dealer_(std::move(dealer)) {
  for (int shown = 0; shown < mechanics().previews; ++shown) {
    if (const auto piece = dealer_.deal()) board_.next.push_back(*piece);
  }
  start_piece();
}

Game::Game(Board board, Seed seed) : board_(std::move(board)) {
  const std::size_t dealt = board_.locks + 1 + (board_.held ? 1 : 0) + board_.next.size();
  dealer_ = Dealer(mechanics().dealing, seed, dealt);
}

std::optional<Millis> Game::next_timer() const {
  if (!board_.falling) return std::nullopt;
  const Millis due = mechanics().lock_delay ? std::min(board_.step_due, board_.forced_due) : board_.step_due;
  const Millis time_limit = board_.ruleset->goal.time;
  return time_limit > 0 ? std::min(due, time_limit) : due;
}

bool Game::advance_to(Millis time) {
  bool fired = false;
  for (auto due = next_timer(); due && *due <= time; due = next_timer()) {
    fired = true;
    board_.time = *due;
    if (*due == board_.ruleset->goal.time) {
      end(Ending::Goal);
    } else if (mechanics().lock_delay && *due == board_.forced_due) {
      drop_to_rest();
      lock();
    } else if (!fall()) {
      lock();
    }
  }
  if (board_.falling) board_.time = std::max(board_.time, time);
  return fired;
}

bool Game::apply(Action action) {
  if (!board_.falling || !board_.ruleset->allows(action)) return false;
  switch (action) {
    case Action::Left: return shift(-1);
    case Action::Right: return shift(1);
    case Action::Clockwise: return turn(Turn::Clockwise);
    case Action::Anticlockwise: return turn(Turn::Anticlockwise);
    case Action::Flip: return turn(Turn::Half);
    case Action::Hold: return hold();
    case Action::Soft:
      if (!fall()) return false;
      board_.score += mechanics().soft_points;
      return true;
    case Action::Drop:
      board_.score += std::int64_t{mechanics().drop_points} * drop_to_rest();
      lock();
      return true;
  }
  return false;
}

void Game::queue_garbage(const Garbage& garbage) {
  if (!board_.over() && garbage.rows > 0) board_.pending.push_back(garbage);
}

void Game::end(Ending ending) {
  if (board_.over()) return;
  board_.ending = ending;
  board_.falling.reset();
  board_.next.clear();
}

bool Game::shift(int columns) {
  const Placement to = board_.falling->moved({columns, 0});
  if (!rotation().fits(board_.field, to)) return false;
  move_to(to, 0);
  return true;
}

bool Game::turn(Turn turn) {
  const auto turned = rotation().turned(board_.field, *board_.falling, turn);
  if (turned) move_to(turned->placement, mechanics().bonuses ? turned->test : 0);
  return turned.has_value();
}

bool Game::fall() {
  if (rotation().rests(board_.field, *board_.falling)) return false;
  --board_.falling->pivot.y;
  board_.turn_test = 0;
  restart_fall();
  settle();
  return true;
}

bool Game::hold() {
  if (board_.hold_used) return false;
  const auto swapped_in = std::exchange(board_.held, board_.falling->piece);
  board_.hold_used = true;
  extend_aim(kHoldEvent);
  appear(swapped_in ? swapped_in : take_next());
  return true;
}

void Game::move_to(const Placement& to, int turn_test) {
  if (mechanics().lock_delay && rotation().rests(board_.field, *board_.falling)) {
    ++board_.rest_moves;
    restart_fall();
  }
  board_.falling = to;
  board_.turn_test = turn_test;
  settle();
}

/// Applies the lock delay to a piece that has just arrived somewhere.
void Game::settle() {
  const auto& delay = mechanics().lock_delay;
  if (!delay) return;
  if (const int bottom = rotation().bottom(*board_.falling); bottom < board_.lowest) {
    board_.lowest = bottom;
    board_.rest_moves = 0;
  }
  if (!rotation().rests(board_.field, *board_.falling)) return;
  if (board_.rest_moves > delay->moves) {
    lock();
  } else {
    board_.step_due = board_.time + delay->rest;
  }
}

void Game::restart_fall() {
  board_.step_due = board_.time + fall_interval(board_.level());
}

int Game::drop_to_rest() {
  const Placement rest = rotation().dropped(board_.field, *board_.falling);
  const int rows = board_.falling->pivot.y - rest.pivot.y;
  if (rows > 0) board_.turn_test = 0;
  board_.falling = rest;
  return rows;
}

void Game::lock() {
  const Placement at = *board_.falling;
  const Spin spin = spin_of(board_.field, at, board_.turn_test);
  for (const Point cell : rotation().cells(at)) board_.field.set(cell, cell_of(at.piece));
  ++board_.locks;
  extend_aim(lock_event(at));
  Lock& last = board_.last_lock.emplace(Lock{.placement = at});
  if (rotation().bottom(at) >= kVisibleRows) return end(Ending::ToppedOut);

  last.cleared_rows = board_.field.clear_full_rows();
  last.clear = {.rows = std::popcount(last.cleared_rows), .spin = spin};
  reward(last.clear);

  const std::uint64_t starting_rows = board_.starting_rows;
  board_.starting_rows = without_rows(starting_rows, last.cleared_rows);
  if (reached_goal(starting_rows != 0)) return end(Ending::Goal);
  if (last.clear.rows == 0 && !raise_due_garbage()) return end(Ending::ToppedOut);
  start_piece();
}

bool Game::reached_goal(bool had_starting_rows) const {
  const Goal& goal = board_.ruleset->goal;
  return (goal.lines > 0 && board_.lines >= goal.lines) ||
         (goal.starting_rows && had_starting_rows && board_.starting_rows == 0);
}

/// Completes `clear` with its bonuses, and pays for it.
void Game::reward(Clear& clear) {
  if (clear.rows == 0) {
    board_.streak = 0;
  } else if (mechanics().bonuses) {
    clear.combo = board_.streak++;
    clear.back_to_back = std::exchange(board_.difficult_chain, clear.difficult()) && clear.difficult();
    board_.back_to_backs = clear.back_to_back ? board_.back_to_backs + 1 : 0;
    clear.perfect = board_.field.stack_height() == 0;
  }
  const Reward earned = mechanics().reward(clear);
  board_.score += std::int64_t{earned.points} * board_.level();
  board_.lines += clear.rows;
  cancel_and_send(earned.attack);
}

void Game::cancel_and_send(int attack) {
  auto& pending = board_.pending;
  for (; attack > 0 && !pending.empty(); --attack) {
    ++board_.cancelled;
    if (--pending.front().rows == 0) pending.erase(pending.begin());
  }
  board_.sent += attack;
}

/// Returns false if a block was pushed out.
bool Game::raise_due_garbage() {
  auto& pending = board_.pending;
  bool fitted = true;
  for (int row = 0; row < kMostRowsRisingAtOnce && !pending.empty() && pending.front().due <= board_.time;
       ++row) {
    fitted = board_.field.raise(pending.front().hole) && fitted;
    board_.starting_rows = (board_.starting_rows << 1) & lowest_rows(board_.field.height());
    extend_aim(kRiseEvent + pending.front().hole);
    ++board_.risen;
    if (--pending.front().rows == 0) pending.erase(pending.begin());
  }
  return fitted;
}

void Game::start_piece() {
  board_.hold_used = false;
  if (const auto& delay = mechanics().lock_delay) board_.forced_due = board_.time + delay->piece_limit;
  appear(take_next());
}

void Game::appear(std::optional<Piece> piece) {
  board_.falling.reset();
  if (!piece) return;
  Placement at = rotation().spawn(*piece);
  if (!rotation().fits(board_.field, at)) return end(Ending::ToppedOut);
  if (mechanics().falls_on_appearing && !rotation().rests(board_.field, at)) --at.pivot.y;

  board_.falling = at;
  board_.turn_test = 0;
  board_.rest_moves = 0;
  if (mechanics().lock_delay) board_.lowest = rotation().bottom(at);
  restart_fall();
  settle();
}

std::optional<Piece> Game::take_next() {
  auto& next = board_.next;
  if (next.empty()) return std::nullopt;
  const Piece piece = next.front();
  next.erase(next.begin());
  if (const auto dealt = dealer_.deal()) next.push_back(*dealt);
  return piece;
}

void Game::extend_aim(int event) {
  // Each step is one-to-one, so two games that have parted do not meet again by making the same moves.
  constexpr std::uint32_t kGoldenRatio = 0x9e3779b1U;
  board_.aim = std::rotl((board_.aim + static_cast<std::uint32_t>(event) + 1) * kGoldenRatio, 15);
}

}  // namespace tenwide::rules
