#pragma once

#include <array>
#include <optional>

#include "common/rules/game.hpp"

namespace tenwide::rules {

struct KeyCounts {
  int presses = 0;  ///< Of every key, whether or not it did anything.
  int faults = 0;   ///< Of finesse.

  bool operator==(const KeyCounts&) const = default;
};

/// Follows one game, and counts its key presses and finesse faults. It is a value: copy it with the game.
class KeyCounter {
 public:
  /// All that it knows which the board does not say.
  struct State {
    KeyCounts counts;
    int presses = 0;
    int steering_presses = 0;  ///< Moves and turns of the falling piece.
    int last_faults = 0;
    bool told = false;
    bool untold = false;

    bool operator==(const State&) const = default;
  };

  /// The board is that of a piece on which no key has been pressed yet.
  explicit KeyCounter(const Board& board);
  /// Goes on from where another stood with this board.
  KeyCounter(const Board& board, const State& state);

  /// These do as the Game's own, and count.
  bool advance_to(Game& game, Millis time);
  bool apply(Game& game, Action action, Keying keying);

  /// For whoever plays the game by other means: call it after each timer, and once the game is over.
  void observe(const Board& board);

  /// Up to the latest lock, or to the end. Nothing unless the actions have all told presses from repeats.
  [[nodiscard]] std::optional<KeyCounts> counts() const;
  /// Those of the piece that locked last.
  [[nodiscard]] int last_faults() const { return state_.last_faults; }
  [[nodiscard]] const State& state() const { return state_; }

  bool operator==(const KeyCounter&) const = default;

 private:
  [[nodiscard]] int faults_of(const Lock& lock, const Ruleset& ruleset) const;
  void begin_piece(const Board& board);

  State state_;
  int locks_ = 0;
  std::array<int, kWidth> heights_{};  // Of the columns under the falling piece.
};

}  // namespace tenwide::rules
