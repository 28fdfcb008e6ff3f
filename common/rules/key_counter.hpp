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
  /// The board is that of a piece on which no key has been pressed yet.
  explicit KeyCounter(const Board& board);

  /// These do as the Game's own, and count.
  bool advance_to(Game& game, Millis time);
  bool apply(Game& game, Action action, Keying keying);

  /// For whoever plays the game by other means: call it after each timer, and once the game is over.
  void observe(const Board& board);

  /// Up to the latest lock, or to the end. Nothing unless the actions have all told presses from repeats.
  [[nodiscard]] std::optional<KeyCounts> counts() const;
  /// Those of the piece that locked last.
  [[nodiscard]] int last_faults() const { return last_faults_; }

 private:
  [[nodiscard]] int faults_of(const Lock& lock, const Ruleset& ruleset) const;
  void begin_piece(const Board& board);

  KeyCounts counts_;
  int presses_ = 0;
  int steering_presses_ = 0;  // Moves and turns of the falling piece.
  int last_faults_ = 0;
  int locks_ = 0;
  std::array<int, kWidth> heights_{};  // Of the columns under the falling piece.
  bool told_ = false;
  bool untold_ = false;
};

}  // namespace tenwide::rules
