#pragma once

#include <span>

#include "common/bot/grid.hpp"
#include "common/bot/instructions.hpp"

namespace tenwide::bot {

/// The features of the research literature, or a weight for each. Wells and diversity are each split in two.
/// All but the first two are taken after the full rows have gone.
template <typename T>
struct ExpertFeatures {
  T landing_height{};      ///< Of the middle of the piece, in half rows.
  T eroded_cells{};        ///< The rows cleared, times the piece's cells in them.
  T row_transitions{};     ///< Changes between filled and empty along the rows. The walls are filled.
  T column_transitions{};  ///< The same up the columns. The floor is filled.
  T holes{};               ///< Empty cells with a filled one somewhere above.
  T well_cells{};          ///< Empty cells between filled ones.
  T well_depth{};          ///< Those of them that are open to the sky, counted 0, 1, 2... down each column.
  T hole_depth{};          ///< Filled cells with a hole somewhere below.
  T rows_with_holes{};
  T diversity{};        ///< How many of -1, 0 and 1 occur as steps between neighbouring columns.
  T steep_diversity{};  ///< The same for -2 and 2.
  T steps{};            ///< The sum of their sizes.
};

using ExpertWeights = ExpertFeatures<int>;

extern const ExpertWeights kExpertWeights;

/// Where to write how much the expert likes each landing. Each is as long as the list of landings.
struct ExpertScores {
  std::span<int> total;
  std::span<int> of_lock;  ///< The part of it that is for the lock itself. Empty if it is not wanted.
};

void expert_scores(const Shapes& shapes, const Grid& grid, std::span<const Landing> landings,
                   const ExpertWeights& weights, const ExpertScores& scores,
                   Instructions instructions = best_instructions());

}  // namespace tenwide::bot
