#pragma once

#include <span>

/// Glicko-2, after Mark Glickman's "Example of the Glicko-2 system".
namespace tenwide::store {

struct Rating {
  double rating = 1500;
  double deviation = 350;
  double volatility = 0.06;
};

struct RatedGame {
  Rating opponent;
  double outcome = 0;  ///< 1 for a win, 0.5 for a draw, 0 for a loss.
};

/// The rating after one period, which must have at least one game.
Rating rated_after(const Rating& before, std::span<const RatedGame> games);

}  // namespace tenwide::store
