#include "client/play/finesse_drill.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

rules::SharedRuleset drill_rules(const rules::Ruleset& mode) {
  rules::Ruleset ruleset{.mechanics = mode.mechanics, .actions = mode.actions};
  ruleset.actions.erase(rules::Action::Hold);
  return rules::SharedRuleset(std::move(ruleset));
}

}  // namespace

FinesseDrill::FinesseDrill(const rules::Ruleset& mode, rules::Seed seed, bool cannot_repeat)
    : game_(drill_rules(mode), seed), at_start_(game_), seed_(seed), cannot_repeat_(cannot_repeat) {
  choose_target();
}

void FinesseDrill::choose_target() {
  const rules::RotationSystem& rotation = board().ruleset->rotation();
  const rules::Piece piece = board().falling->piece;
  std::vector<rules::Placement> places;
  for (int turns = 0; turns < rotation.states(piece); ++turns) {
    for (int x = -1; x <= rules::kWidth; ++x) {
      const rules::Placement at{piece, turns, {x, rules::kVisibleRows / 2}};
      if (rotation.fits(board().field, at)) places.push_back(rotation.dropped(board().field, at));
    }
  }
  const std::uint64_t number = rules::draw(seed_, rules::Stream::Garbage, static_cast<std::uint64_t>(tries_));
  target_ = places[number % places.size()];
  solution_ = rules::fewest_presses(*board().ruleset, target_);
  at_start_ = game_;
}

void FinesseDrill::act(rules::Action action, Millis /*when*/, rules::Keying keying) {
  using enum rules::Action;
  if (!board().ruleset->allows(action)) return;
  const bool again = std::exchange(last_action_, action) == action;
  const bool in_a_run = cannot_repeat_ && again && (action == Left || action == Right);
  if (action != Soft && action != Drop && !in_a_run && rules::is_press(action, keying)) ++presses_;
  game_.apply(action);
  if (board().locks != at_start_.board().locks) judge();
}

void FinesseDrill::judge() {
  const rules::RotationSystem& rotation = board().ruleset->rotation();
  const bool in_place =
      std::ranges::is_permutation(rotation.cells(board().last_lock->placement), rotation.cells(target_));
  ++tries_;
  last_presses_ = std::exchange(presses_, 0);
  last_action_.reset();
  if (!in_place || last_presses_ > std::ssize(solution_)) {
    fault_ = in_place ? DrillFault::TooManyPresses : DrillFault::WrongPlace;
    streak_ = 0;
    game_ = at_start_;
    return;
  }
  if (!std::exchange(fault_, std::nullopt)) best_streak_ = std::max(best_streak_, ++streak_);
  rules::Board emptied = board();
  emptied.field = at_start_.board().field;
  game_.replace_board(std::move(emptied));
  choose_target();
}

}  // namespace tenwide::client
