#include "client/play/practice.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

/// So many rows in a row have their hole in one column, as a large attack's have.
constexpr int kRowsWithOneHole = 4;

rules::SharedRuleset practice_rules(const rules::Ruleset& mode, int level) {
  using enum rules::Statistic;
  rules::Ruleset ruleset{.id = mode.id,
                         .title = mode.title,
                         .mechanics = mode.mechanics,
                         .actions = mode.actions,
                         .levels = {.extra = level - 1},
                         .custom = true};
  if (!mode.statistics.empty()) ruleset.statistics = {Lines, Time, Speed};
  return rules::SharedRuleset(std::move(ruleset));
}

}  // namespace

std::vector<rules::SharedRuleset> distinct_mechanics(std::span<const rules::SharedRuleset> modes) {
  std::vector<rules::SharedRuleset> found;
  for (const rules::SharedRuleset& mode : modes) {
    const auto same = [&](const rules::SharedRuleset& other) { return other->mechanics == mode->mechanics; };
    if (std::ranges::none_of(found, same)) found.push_back(mode);
  }
  return found;
}

PracticeGame::PracticeGame(rules::Game start, PracticeOptions options, rules::Seed seed)
    : start_(std::move(start)), game_(start_), options_(options), seed_(seed), history_{start_} {
  go_to(0);
}

void PracticeGame::set_options(PracticeOptions options) {
  options_ = options;
  apply_gravity();
}

void PracticeGame::undo() {
  go_to(at_ > 0 ? at_ - 1 : 0);
}

void PracticeGame::redo() {
  if (can_redo()) go_to(at_ + 1);
}

void PracticeGame::restart(rules::Game start) {
  start_ = std::move(start);
  remember(start_);
  go_to(at_);
}

void PracticeGame::go_to(std::size_t index) {
  at_ = index;
  game_ = history_[index];
  moved_ = false;
  waiting_ = true;
  apply_gravity();
}

void PracticeGame::apply_gravity() {
  rules::Board changed = board();
  changed.ruleset = practice_rules(*changed.ruleset, std::max(options_.gravity, 1));
  if (changed.falling && changed.level() != board().level() &&
      !changed.ruleset->rotation().rests(changed.field, *changed.falling)) {
    changed.step_due = changed.time + rules::fall_interval(changed.level());
  }
  game_.replace_board(std::move(changed));
}

const rules::Board* PracticeGame::board_at(Millis when) {
  if (when <= clock_) return &board();
  const Millis passed = when - std::exchange(clock_, when);
  if (!waiting_) play_to(board().time + passed);
  return &board();
}

void PracticeGame::act(rules::Action action, Millis when, rules::Keying /*keying*/) {
  board_at(when);
  if (!board().ruleset->allows(action) || !board().falling) return;
  waiting_ = false;
  if (options_.gravity == 0) pass_time(board().time);
  moved_ = game_.apply(action) || moved_;
  note_lock();
}

/// Garbage comes by the board's own time, so a piece that is taken back takes its garbage with it.
void PracticeGame::play_to(Millis time) {
  while (board().falling && board().time < time) {
    const Millis row = board().time * options_.garbage / kMinute + 1;
    const Millis row_at =
        options_.garbage > 0 ? (row * kMinute + options_.garbage - 1) / options_.garbage : time + 1;
    pass_time(std::min(time, row_at));
    if (board().time == row_at && board().pending_rows() < rules::kVisibleRows) {
      const auto lot = static_cast<std::uint64_t>((row - 1) / kRowsWithOneHole);
      const auto hole = static_cast<int>(rules::draw(seed_, rules::Stream::Garbage, lot) % rules::kWidth);
      game_.queue_garbage({1, hole, row_at + rules::kGarbageDelay});
    }
    note_lock();
  }
}

/// Stops early at the game's next timer, so that no lock goes unseen.
void PracticeGame::pass_time(Millis time) {
  if (options_.gravity > 0) {
    game_.advance_to(std::min(time, game_.next_timer().value_or(time)));
    return;
  }
  rules::Board still = board();
  const Millis passed = time - std::exchange(still.time, time);
  still.step_due += passed;
  if (still.ruleset->mechanics.lock_delay) still.forced_due += passed;
  still.rest_moves = 0;
  game_.replace_board(std::move(still));
}

void PracticeGame::note_lock() {
  const rules::Board& before = history_[at_].board();
  if (board().locks != before.locks || board().over() != before.over()) remember(game_);
}

void PracticeGame::remember(const rules::Game& game) {
  history_.erase(history_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, history_.end());
  history_.push_back(game);
  if (history_.size() > kMostUndos + 1) history_.pop_front();
  at_ = history_.size() - 1;
  moved_ = false;
}

}  // namespace tenwide::client
