#pragma once

#include <optional>
#include <vector>

#include "client/play/controllable.hpp"
#include "common/rules/finesse.hpp"

namespace tenwide::client {

enum class DrillFault : std::uint8_t { WrongPlace, TooManyPresses };

/// Asks for one placement after another on an empty field, each in the fewest presses. A piece that misses
/// its place, or takes more, comes again.
class FinesseDrill : public Controllable {
 public:
  /// For controls that `cannot_repeat`, a run of moves in one direction is one press.
  FinesseDrill(const rules::Ruleset& mode, rules::Seed seed, bool cannot_repeat = false);

  [[nodiscard]] const rules::Board& board() const { return game_.board(); }
  [[nodiscard]] const rules::Placement& target() const { return target_; }
  /// The fewest presses for the target, without the drop.
  [[nodiscard]] const std::vector<rules::KeyPress>& solution() const { return solution_; }
  /// What was wrong with the last try at this target.
  [[nodiscard]] std::optional<DrillFault> fault() const { return fault_; }
  /// The moves and turns of the last try.
  [[nodiscard]] int last_presses() const { return last_presses_; }

  /// Targets in a row that were met at the first try.
  [[nodiscard]] int streak() const { return streak_; }
  [[nodiscard]] int best_streak() const { return best_streak_; }
  [[nodiscard]] int tries() const { return tries_; }

  const rules::Board* board_at(Millis /*when*/) override { return &board(); }
  void act(rules::Action action, Millis when, rules::Keying keying) override;
  void pause_if_allowed() override {}

 private:
  void choose_target();
  void judge();

  rules::Game game_;
  rules::Game at_start_;  // Of this piece.
  rules::Seed seed_;
  bool cannot_repeat_;
  rules::Placement target_;
  std::vector<rules::KeyPress> solution_;
  std::optional<rules::Action> last_action_;
  int presses_ = 0;
  int last_presses_ = 0;
  std::optional<DrillFault> fault_;
  int streak_ = 0;
  int best_streak_ = 0;
  int tries_ = 0;
};

}  // namespace tenwide::client
