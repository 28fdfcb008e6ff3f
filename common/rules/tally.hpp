#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "common/rules/board.hpp"

namespace tenwide::rules {

/// The rows of garbage, starting rows too, that a board has cleared. Any that a top-out pushed off count too.
int garbage_gone(const Board& board);

/// What one player's match has been like, beyond what their board counts.
class Tally {
 public:
  /// Call it after each lock.
  void locked(const Board& board);
  /// The part of that which needs no `queued`.
  void count_garbage(const Board& board);
  /// Call it for each lot of garbage that is queued. Overtime garbage has no sender.
  void queued(int rows, std::optional<std::size_t> from);

  [[nodiscard]] int garbage_cleared() const { return garbage_cleared_; }
  /// All the attack made up to and including this time.
  [[nodiscard]] int attack_at(Millis time) const;
  /// Whoever sent the last garbage to rise, if the board has topped out.
  [[nodiscard]] std::optional<std::size_t> knocked_out_by(const Board& board) const;

 private:
  struct AttackSoFar {
    Millis time = 0;
    int attack = 0;
  };
  struct Lot {
    int end = 0;  ///< All the rows queued so far, with these.
    std::optional<std::size_t> from;
  };

  int garbage_cleared_ = 0;
  int risen_ = 0;
  std::vector<AttackSoFar> attacks_;
  std::vector<Lot> lots_;
  std::optional<std::size_t> last_to_rise_;
};

}  // namespace tenwide::rules
