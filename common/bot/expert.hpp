#pragma once

#include <span>

#include "common/bot/grid.hpp"
#include "common/bot/instructions.hpp"

namespace tenwide::bot {

/// The features of Dellacherie and of Thiery and Scherrer, or a weight for each. All but the first two are
/// taken after the full rows have gone.
template <typename T>
struct ExpertFeatures {
  T landing_height{};      ///< Of the middle of the piece, in half rows.
  T eroded_cells{};        ///< The rows cleared, times the piece's cells in them.
  T row_transitions{};     ///< Changes between filled and empty along the rows. The walls are filled.
  T column_transitions{};  ///< The same up the columns. The floor is filled.
  T holes{};               ///< Empty cells with a filled one somewhere above.
  T wells{};               ///< Empty cells between filled ones. Open ones count 1, 2, 3... downwards.
  T hole_depth{};          ///< Filled cells with a hole somewhere below.
  T rows_with_holes{};
  T diversity{};  ///< How many of -2, -1, 0, 1 and 2 occur as steps between neighbouring columns.
};

using ExpertWeights = ExpertFeatures<int>;

/// The weights for a field that has `room` rows to play in. They shift as the stack nears the top.
ExpertWeights expert_weights(const Grid& grid, int room);

/// Where to write how much the expert likes each landing. Each is as long as the list of landings.
struct ExpertScores {
  std::span<int> total;
  std::span<int> of_lock;  ///< The part of it that is for the lock itself. Empty if it is not wanted.
};

void expert_scores(const Shapes& shapes, const Grid& grid, std::span<const Landing> landings,
                   const ExpertWeights& weights, const ExpertScores& scores,
                   Instructions instructions = best_instructions());

}  // namespace tenwide::bot
