#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "client/play/controllable.hpp"

namespace tenwide::client {

struct PracticeOptions {
  static constexpr int kMostGarbage = 120;

  int gravity = 0;  ///< A level. At 0 a piece neither falls nor locks by itself.
  int garbage = 0;  ///< Rows a minute.

  bool operator==(const PracticeOptions&) const = default;
};

/// For each way of moving pieces that these modes have, the first mode that has it.
std::vector<rules::SharedRuleset> distinct_mechanics(std::span<const rules::SharedRuleset> modes);

/// A game with no server and no goal, whose pieces can be taken back. Its time stands still at the start, and
/// after every jump, until the next action.
class PracticeGame : public Controllable {
 public:
  static constexpr std::size_t kMostUndos = 1000;

  /// The seed chooses the holes of the garbage.
  PracticeGame(rules::Game start, PracticeOptions options, rules::Seed seed = {});

  [[nodiscard]] const rules::Board& board() const { return game_.board(); }
  [[nodiscard]] const rules::Board& first_board() const { return start_.board(); }
  [[nodiscard]] bool waiting() const { return waiting_; }
  [[nodiscard]] PracticeOptions options() const { return options_; }
  void set_options(PracticeOptions options);

  [[nodiscard]] bool can_undo() const { return at_ > 0 || moved_; }
  [[nodiscard]] bool can_redo() const { return at_ + 1 < history_.size(); }
  /// Takes back the last piece that locked. With none left, the falling piece starts again.
  void undo();
  void redo();
  /// Goes on from another start. Undo takes that back too, so a slip of the finger loses nothing.
  void restart(rules::Game start);
  /// The same from the start that it has.
  void restart() { restart(start_); }

  const rules::Board* board_at(Millis when) override;
  void act(rules::Action action, Millis when, rules::Keying keying) override;
  void pause_if_allowed() override { waiting_ = true; }

 private:
  void go_to(std::size_t index);
  void apply_gravity();
  void play_to(Millis time);
  void pass_time(Millis time);
  void note_lock();
  void remember(const rules::Game& game);

  rules::Game start_;
  rules::Game game_;
  PracticeOptions options_;
  rules::Seed seed_;
  std::deque<rules::Game> history_;  // The game as each piece appeared.
  std::size_t at_ = 0;
  bool moved_ = false;
  bool waiting_ = true;
  Millis clock_ = 0;  // The caller's time that the board stands at.
};

}  // namespace tenwide::client
