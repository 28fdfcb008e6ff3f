#pragma once

#include <optional>
#include <vector>

#include "common/bot/grid.hpp"
#include "common/rules/board.hpp"

namespace tenwide::bot {

/// One way to play a turn.
struct Choice {
  Landing at;
  bool hold = false;

  bool operator==(const Choice&) const = default;
};

/// What a lock clears and sends.
struct LockResult {
  rules::Clear clear;
  int attack = 0;
};

/// The part of a game that changes from lock to lock, with no timers.
struct Position {
  Grid grid;
  std::optional<rules::Piece> held;
  std::uint8_t pieces_taken = 0;  ///< From ForwardModel's queue.
  bool difficult_chain = false;
  int streak = 0;
  int garbage_gone = 0;  ///< Rows of ForwardModel's garbage that have risen or been cancelled.
  /// In a race, the rows that are still to be cleared.
  std::optional<std::int16_t> rows_to_goal;

  [[nodiscard]] std::uint64_t hash() const;
};

/// What a player knows of the future, and how positions follow from one another.
/// It expects the worst of the garbage: that all of it is due.
class ForwardModel {
 public:
  /// The board must have a falling piece.
  explicit ForwardModel(const rules::Board& board);

  [[nodiscard]] const Shapes& shapes() const { return shapes_; }
  [[nodiscard]] const Position& start() const { return start_; }
  /// How many locks can be planned.
  [[nodiscard]] int depth() const { return static_cast<int>(queue_.size()); }
  /// The rows in which a stack leaves the pieces free to move.
  [[nodiscard]] int safe_height() const { return safe_height_; }

  /// The piece to be placed, with or without a hold. Nothing if it is unknown, or the hold is not allowed.
  [[nodiscard]] std::optional<rules::Piece> piece(const Position& position, bool hold) const;
  [[nodiscard]] std::optional<rules::Piece> held_after(const Position& position, bool hold) const;
  [[nodiscard]] int garbage_left(const Position& position) const {
    return static_cast<int>(holes_.size()) - position.garbage_gone;
  }

  /// For a lock that clears one row or more.
  [[nodiscard]] LockResult lock_result(const Position& position, const Landing& at, int rows,
                                       bool perfect) const;
  /// The position must be one of a race.
  [[nodiscard]] int rows_to_goal_after(const Position& position, const Landing& at) const;
  [[nodiscard]] Position after(Position position, const Choice& choice) const;
  /// Whether the game goes on after this choice, whichever piece comes next.
  [[nodiscard]] bool safe(const Position& position, const Choice& choice) const;

 private:
  const Shapes& shapes_;
  bool can_hold_;
  bool digs_;  // Only the starting rows count toward the goal.
  Position start_;
  std::vector<rules::Piece> queue_;  // The falling piece, then the previews.
  std::vector<int> holes_;           // One for each row of pending garbage.
  int safe_height_ = 0;
};

}  // namespace tenwide::bot
