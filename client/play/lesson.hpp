#pragma once

#include <optional>

#include "client/play/practice.hpp"

namespace tenwide::client {

enum class LessonStep : std::uint8_t { Move, Turn, Lower, Drop, Clear, Hold, Finish, Done };

/// Teaches the game by one small task after another. Nothing falls by itself, so there is no hurry, and a
/// task that goes wrong starts again.
class Lesson : public Controllable {
 public:
  /// Controls that have no soft drop skip its step.
  explicit Lesson(bool with_soft_drop);

  [[nodiscard]] const rules::Board& board() const { return game_.board(); }
  [[nodiscard]] LessonStep step() const { return step_; }
  /// Where the piece should go, if the step says.
  [[nodiscard]] std::optional<rules::Placement> target() const;
  /// How often a piece has gone astray in this step.
  [[nodiscard]] int misses() const { return misses_; }

  const rules::Board* board_at(Millis when) override;
  void act(rules::Action action, Millis when, rules::Keying keying) override;
  void pause_if_allowed() override {}

 private:
  [[nodiscard]] bool taught(rules::Action action) const;
  [[nodiscard]] bool achieved(rules::Action action) const;
  void next_step();

  PracticeGame game_;
  bool with_soft_drop_;
  LessonStep step_ = LessonStep::Move;
  int misses_ = 0;
  std::optional<Millis> retry_at_;  // A piece that went astray is left in sight until then.
};

}  // namespace tenwide::client
