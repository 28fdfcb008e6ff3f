#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace tenwide::rules {

enum class Piece : std::uint8_t { I, O, T, J, L, Z, S };

inline constexpr std::array kPieces{Piece::I, Piece::O, Piece::T, Piece::J, Piece::L, Piece::Z, Piece::S};

constexpr std::size_t index_of(Piece piece) {
  return static_cast<std::size_t>(piece);
}

/// What one square of a field holds.
enum class Cell : std::uint8_t { Empty, I, O, T, J, L, Z, S, Garbage };

constexpr Cell cell_of(Piece piece) {
  return static_cast<Cell>(index_of(piece) + 1);
}

/// x counts from the left wall and y up from the floor, in every mode.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  bool operator==(const Point&) const = default;
};

using Cells = std::array<Point, 4>;

/// A piece somewhere in a field. A RotationSystem says which cells that covers.
struct Placement {
  Piece piece = Piece::I;
  int turns = 0;  ///< Clockwise from the state that it appears in.
  Point pivot;

  [[nodiscard]] constexpr Placement moved(Point by) const { return {piece, turns, pivot + by}; }
  bool operator==(const Placement&) const = default;
};

char letter_of(Cell cell);
char letter_of(Piece piece);
/// Takes either letter case.
std::optional<Piece> piece_from_letter(char letter);

}  // namespace tenwide::rules
