#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/rules/field.hpp"
#include "common/rules/ruleset.hpp"

namespace tenwide::rules {

enum class Ending : std::uint8_t {
  None,       ///< Still under way.
  ToppedOut,  ///< No room was left.
  Goal,       ///< The mode's goal was reached.
  Resigned,   ///< The player left, or a limit of the server ended it.
  Survived,   ///< Everyone else in the match was out.
};

/// The most rows in one lot of garbage that a script, a replay or a snapshot may hold.
inline constexpr int kMostGarbageRows = 1000;

struct Garbage {
  int rows = 0;
  int hole = 0;
  Millis due = 0;

  bool operator==(const Garbage&) const = default;
};

/// The latest lock, for effects and call-outs. It is new whenever Board::locks has grown.
struct Lock {
  Placement placement;
  std::uint64_t cleared_rows = 0;  ///< Bit y for row y, as the rows lay before they vanished.
  Clear clear;

  bool operator==(const Lock&) const = default;
};

/// All of a game but its dealer: what a player sees, and what a snapshot carries.
struct Board {
  SharedRuleset ruleset;
  Field field;
  /// Bit y for each row y that the game started with and that is not cleared yet.
  std::uint64_t starting_rows = 0;
  /// Empty once the game is over, and on a client that has played past its previews.
  std::optional<Placement> falling;
  std::vector<Piece> next;
  std::optional<Piece> held;
  bool hold_used = false;
  std::vector<Garbage> pending;
  Ending ending = Ending::None;

  Millis time = 0;        ///< Stops when the game ends.
  Millis step_due = 0;    ///< When the piece falls a row or, if it rests, locks.
  Millis forced_due = 0;  ///< When the piece is dropped for the player; 0 with no lock delay.
  int rest_moves = 0;     ///< Moves made from a resting place since the piece was last at a new low.
  int lowest = 0;         ///< The lowest y that the piece has reached; 0 with no lock delay.
  int turn_test = 0;      ///< The kick of the piece's last change of place, or 0 if that was no turn.

  int lines = 0;
  std::int64_t score = 0;
  int streak = 0;                ///< Clearing locks in a row, up to and including the last lock.
  bool difficult_chain = false;  ///< The last clear was difficult.
  int back_to_backs = 0;         ///< Back-to-back clears since the last clear that was not one.
  int locks = 0;
  std::optional<Lock> last_lock;

  int sent = 0;       ///< Rows of attack left after cancelling.
  int cancelled = 0;  ///< Rows of attack spent on pending garbage.
  int risen = 0;      ///< Rows of garbage that entered the field.

  /// A running hash of the locks, holds and risen garbage: it names the piece that an input is meant for.
  std::uint32_t aim = 0;

  [[nodiscard]] bool over() const { return ending != Ending::None; }
  [[nodiscard]] int level() const { return ruleset->levels.level_at(lines, time); }
  [[nodiscard]] int attack() const { return sent + cancelled; }
  [[nodiscard]] int pending_rows() const {
    int rows = 0;
    for (const Garbage& garbage : pending) rows += garbage.rows;
    return rows;
  }
  /// How high the stack would be if all its pending garbage rose.
  [[nodiscard]] int threatened_height() const { return field.stack_height() + pending_rows(); }

  bool operator==(const Board&) const = default;
};

}  // namespace tenwide::rules
