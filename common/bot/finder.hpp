#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/bot/grid.hpp"

namespace tenwide::bot {

enum class Spins : std::uint8_t {
  Ignore,       ///< The same cells count once.
  Distinguish,  ///< The same cells count once for each kind of spin that they can be reached with.
};

/// Every place where a piece can lock, by moves, turns and soft drops. The limit on moves at rest is not
/// counted here: find_keys has the last word on that.
class Reach {
 public:
  /// For a piece about to appear. It reaches nothing if it has no room.
  Reach(const Shapes& shapes, const Grid& grid, rules::Piece piece, Spins spins);
  /// For a piece under way. `turn_test` is as in rules::Board.
  Reach(const Shapes& shapes, const Grid& grid, const rules::Placement& from, int turn_test, Spins spins);

  void append_to(std::vector<Landing>& landings) const;
  /// The number of different sets of cells.
  [[nodiscard]] int count() const;

 private:
  /// For each state and each x of the corner, a set of the corner's heights.
  using HeightSets = std::array<std::array<Column, kWidth>, 4>;

  void find_fits();
  void explore(const Landing& start, int turn_test);
  void fill_from_sky();
  void skip_what_is_reached();
  void spread(int turns, int x);
  void turn(int turns, int x, Column from, rules::Turn turn);
  void arrive(int turns, int x, Column heights);

  [[nodiscard]] Column resting(int turns, int x) const { return fits_[turns][x] & ~(fits_[turns][x] << 1); }
  [[nodiscard]] Column landed(int turns, int x) const;
  void append_spins(Landing at, std::vector<Landing>& landings) const;

  const Shapes& shapes_;
  const Grid& grid_;
  rules::Piece piece_;
  int states_;
  bool spins_;
  // find_fits fills these for the piece's states. Clearing them all first would take a fifth of the time.
  HeightSets fits_;
  HeightSets reached_;
  HeightSets explored_;
  std::uint64_t waiting_ = 0;  // Bit 16 * turns + x, where more is reached than explored.
  // These two are kept only if `spins_`.
  HeightSets slid_to_;
  std::array<HeightSets, Shapes::kMostTests> turned_to_;
};

}  // namespace tenwide::bot
