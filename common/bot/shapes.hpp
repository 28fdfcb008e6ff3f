#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/rules/mechanics.hpp"

namespace tenwide::bot {

/// Bit y stands for row y.
using Column = std::uint64_t;

constexpr Column rows_below(int y) {
  return (Column{1} << y) - 1;
}

/// No kick moves a corner further sideways.
inline constexpr int kWidestKick = 4;

/// One try of a turn, as a move of the shape's corner.
struct Kick {
  rules::Point by;
  int test = 1;
  Column from_rows = 0;  ///< Where the corner must be for this try to be made.
};

/// A piece in one state. Its place is that of its corner: the bottom left of the smallest box around it.
struct Shape {
  rules::Cells cells;        ///< From the corner.
  std::uint16_t packed = 0;  ///< The same cells: bit 4x + y.
  rules::Point pivot;        ///< From the corner.
  int width = 0;
  int height = 0;
  int first_alike = 0;                     ///< The first of the piece's states that has these cells.
  std::array<std::vector<Kick>, 2> kicks;  ///< For each rules::Turn, in order.
  std::array<unsigned, 2> kick_columns{};  ///< Bit kWidestKick + x for each x by which those move it.
};

/// A place where a piece can lock, and what locking there counts as. It is aligned so as to move as one word.
struct alignas(8) Landing {
  rules::Piece piece = rules::Piece::I;
  std::uint8_t turns = 0;
  std::uint8_t x = 0;  ///< Of the corner.
  std::uint8_t y = 0;
  rules::Spin spin = rules::Spin::None;

  bool operator==(const Landing&) const = default;
};

/// A mode's mechanics in the form that bitboards need. All of it is worked out by asking common/rules.
class Shapes {
 public:
  static constexpr int kMostTests = 5;
  /// The cells, from the pivot, that decide a spin.
  static constexpr std::array<rules::Point, 4> kSpinCells{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

  explicit Shapes(const rules::Mechanics& mechanics);

  [[nodiscard]] const rules::Mechanics& mechanics() const { return mechanics_; }
  [[nodiscard]] int states(rules::Piece piece) const { return mechanics_.rotation->states(piece); }
  [[nodiscard]] const Shape& of(rules::Piece piece, int turns) const {
    return shapes_[index_of(piece)][turns];
  }
  [[nodiscard]] const Shape& of(const Landing& at) const { return of(at.piece, at.turns); }

  [[nodiscard]] Landing landing(const rules::Placement& at, rules::Spin spin = rules::Spin::None) const;
  /// The cells must be inside the field. Nothing if the piece has no such shape.
  [[nodiscard]] std::optional<Landing> landing(rules::Piece piece, const rules::Cells& cells) const;
  [[nodiscard]] rules::Placement placement(const Landing& at) const;
  [[nodiscard]] bool same_cells(const Landing& a, const Landing& b) const {
    return a.piece == b.piece && a.x == b.x && a.y == b.y && of(a).first_alike == of(b).first_alike;
  }

  [[nodiscard]] bool can_spin(rules::Piece piece) const { return can_spin_[index_of(piece)]; }
  /// Bit n of `blocked` is set if kSpinCells[n] is blocked.
  [[nodiscard]] rules::Spin spin(rules::Piece piece, int turns, unsigned blocked, int test) const {
    return spins_[index_of(piece)][turns][blocked][test - 1];
  }

  /// The cells in which one piece or another appears.
  [[nodiscard]] const std::array<Column, rules::kWidth>& entrance() const { return entrance_; }

 private:
  template <typename T>
  using ForEachState = std::array<std::array<T, 4>, rules::kPieces.size()>;

  void learn_kicks(rules::Piece piece, int turns, rules::Turn turn);
  void learn_spins(rules::Piece piece, int turns);

  rules::Mechanics mechanics_;
  ForEachState<Shape> shapes_;
  ForEachState<std::array<std::array<rules::Spin, kMostTests>, 1U << kSpinCells.size()>> spins_{};
  std::array<bool, rules::kPieces.size()> can_spin_{};
  std::array<Column, rules::kWidth> entrance_{};
};

/// Worked out once in each thread, and kept until that thread ends.
const Shapes& shapes_of(const rules::Mechanics& mechanics);

/// The state that a quarter turn leads to, for a piece with this many.
constexpr int state_after(int turns, rules::Turn turn, int states) {
  if (turn == rules::Turn::Clockwise) return turns + 1 == states ? 0 : turns + 1;
  return (turns == 0 ? states : turns) - 1;
}

inline constexpr std::array kTurns{rules::Turn::Clockwise, rules::Turn::Anticlockwise};

}  // namespace tenwide::bot
