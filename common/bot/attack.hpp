#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/bot/grid.hpp"
#include "common/bot/instructions.hpp"

namespace tenwide::bot {

/// What the master wants when it plays for attack.
struct AttackWeights {
  // For a lock.
  int attack;                      ///< Each row sent or cancelled.
  std::array<int, 4> plain_clear;  ///< 1 to 4 rows without a spin.
  std::array<int, 3> spin_clear;   ///< 1 to 3 rows with a full spin.
  int mini_clear;
  int wasted_t;  ///< A T that clears nothing by a spin.

  // For the position that it leaves.
  int back_to_back;
  int held_t;
  int held_i;
  int height;            ///< Each row of the stack, counting garbage that has yet to rise.
  int height_over_half;  ///< The square of the rows above the middle of the field.

  // For the shape of the stack. A ready slot is evaluated as it will be once the T has cleared it.
  std::array<int, 3> t_slot;  ///< A slot for a T-spin, by the rows that it would clear.
  int second_t_slot;
  int holes;
  int rows_with_holes;
  int overhangs;       ///< Filled cells right above a hole.
  int covering_cells;  ///< Filled cells above a hole, up to kDeepestCover in a column.
  int row_transitions;
  int steps;  ///< The differences in height between neighbours, passing over the well.
  int squared_steps;
  int ready_rows;                  ///< Rows that are full but for the well, which is the lowest column.
  std::array<int, 5> well_column;  ///< By its distance from the nearer wall.
};

extern const AttackWeights kAttackWeights;

/// What each of some landings leaves behind.
struct Outcomes {
  std::vector<int> cleared;
  std::vector<int> height;
  std::vector<int> shape;  ///< The weighted sum for the shape of the stack.
};

void evaluate_for_attack(const Shapes& shapes, const Grid& grid, std::span<const Landing> landings,
                         const AttackWeights& weights, Outcomes& outcomes,
                         Instructions instructions = best_instructions());

}  // namespace tenwide::bot
