#pragma once

#include <array>
#include <optional>
#include <span>

#include "common/rules/field.hpp"
#include "common/rules/piece.hpp"

namespace tenwide::rules {

enum class Turn : std::uint8_t { Clockwise, Anticlockwise, Half };

struct Turned {
  Placement placement;
  int test = 1;  ///< Which kick fitted, from 1. A half turn always counts as the first.
};

/// The shapes of the pieces, where they appear, and how they turn.
struct RotationSystem {
  struct PieceShapes {
    int states = 1;
    std::array<Cells, 4> cells;  ///< For each state, relative to the pivot.
    Point spawn;                 ///< The pivot on appearing.
  };

  std::array<PieceShapes, kPieces.size()> shapes;
  /// The offsets of the pivot to try, in order. Empty for a piece that does not turn.
  std::span<const Point> (*kicks)(const Placement& from, Turn turn);

  [[nodiscard]] int states(Piece piece) const { return shapes[index_of(piece)].states; }
  [[nodiscard]] Placement spawn(Piece piece) const { return {piece, 0, shapes[index_of(piece)].spawn}; }

  [[nodiscard]] Cells cells(const Placement& at) const {
    const Cells& shape = shapes[index_of(at.piece)].cells[static_cast<std::size_t>(at.turns)];
    return {at.pivot + shape[0], at.pivot + shape[1], at.pivot + shape[2], at.pivot + shape[3]};
  }
  [[nodiscard]] bool fits(const Field& field, const Placement& at) const { return field.fits(cells(at)); }
  [[nodiscard]] bool rests(const Field& field, const Placement& at) const {
    return !fits(field, at.moved({0, -1}));
  }
  /// The y of the piece's lowest cell.
  [[nodiscard]] int bottom(const Placement& at) const;
  /// Where the piece would come to rest: its ghost.
  [[nodiscard]] Placement dropped(const Field& field, Placement at) const;
  [[nodiscard]] std::optional<Turned> turned(const Field& field, const Placement& from, Turn turn) const;
};

extern const RotationSystem kClassicRotation;
extern const RotationSystem kModernRotation;

}  // namespace tenwide::rules
