#include "client/play/lesson.hpp"

#include <array>
#include <string_view>

namespace tenwide::client {
namespace {

using rules::Action;
using rules::Piece;

constexpr Millis kMissShown = 700;
constexpr int kRowsToLower = 4;

/// The L stands in the left corner. The T then clears the top row, and the I all the rest.
constexpr std::array<std::string_view, 5> kRowsFromFloor{"XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX.",
                                                         "XXXXXXXXX.", "..XXXXX..."};

rules::Game lesson_game() {
  const rules::SharedRuleset ruleset(
      {.mechanics = rules::kModernMechanics, .actions = rules::kModernActions});
  rules::Field field(rules::kMaxRows);
  for (int y = 0; y < std::ssize(kRowsFromFloor); ++y) {
    for (int x = 0; x < rules::kWidth; ++x) {
      if (kRowsFromFloor[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == 'X')
        field.set({x, y}, rules::Cell::Garbage);
    }
  }
  return {ruleset, rules::Dealer({Piece::L, Piece::T, Piece::S, Piece::I, Piece::O, Piece::J, Piece::Z}),
          field};
}

}  // namespace

Lesson::Lesson(bool with_soft_drop) : game_(lesson_game(), {}), with_soft_drop_(with_soft_drop) {}

std::optional<rules::Placement> Lesson::target() const {
  if (step_ == LessonStep::Move) return rules::Placement{Piece::L, 0, {1, board().falling->pivot.y}};
  if (step_ <= LessonStep::Drop) return rules::Placement{Piece::L, 1, {0, 5}};
  if (step_ == LessonStep::Clear) return rules::Placement{Piece::T, 0, {8, 4}};
  if (step_ == LessonStep::Finish) return rules::Placement{Piece::I, 1, {8, 2}};
  return std::nullopt;
}

const rules::Board* Lesson::board_at(Millis when) {
  if (retry_at_ && when >= *retry_at_) {
    retry_at_.reset();
    game_.undo();
    // The piece comes back as it was when the step began.
    if (step_ == LessonStep::Finish) game_.act(Action::Hold, when, rules::Keying::Press);
  }
  return retry_at_ ? nullptr : game_.board_at(when);
}

void Lesson::act(Action action, Millis when, rules::Keying keying) {
  if (board_at(when) == nullptr || !taught(action)) return;
  game_.act(action, when, keying);
  if (achieved(action)) return next_step();
  if (action != Action::Drop) return;
  ++misses_;
  retry_at_ = when + kMissShown;
}

bool Lesson::taught(Action action) const {
  switch (action) {
    case Action::Left:
    case Action::Right: return step_ != LessonStep::Done;
    case Action::Clockwise:
    case Action::Anticlockwise:
    case Action::Flip: return step_ >= LessonStep::Turn && step_ != LessonStep::Done;
    case Action::Soft: return step_ >= LessonStep::Lower && step_ != LessonStep::Done;
    case Action::Drop:
      return step_ == LessonStep::Drop || step_ == LessonStep::Clear || step_ == LessonStep::Finish;
    case Action::Hold: return step_ == LessonStep::Hold;
  }
  return false;
}

bool Lesson::achieved(Action action) const {
  const rules::Board& now = board();
  switch (step_) {
    case LessonStep::Move: return now.falling == target();
    case LessonStep::Turn: return now.falling->turns == target()->turns;
    case LessonStep::Lower:
      return now.falling->pivot.y <= game_.first_board().falling->pivot.y - kRowsToLower;
    case LessonStep::Drop: return action == Action::Drop && now.last_lock->placement == target();
    case LessonStep::Clear:
    case LessonStep::Finish: return action == Action::Drop && now.last_lock->clear.rows > 0;
    case LessonStep::Hold: return action == Action::Hold;
    case LessonStep::Done: break;
  }
  return false;
}

void Lesson::next_step() {
  step_ = static_cast<LessonStep>(static_cast<int>(step_) + 1);
  if (step_ == LessonStep::Lower && !with_soft_drop_) step_ = LessonStep::Drop;
  misses_ = 0;
}

}  // namespace tenwide::client
