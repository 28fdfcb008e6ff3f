#include "common/rules/rotation.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace tenwide::rules {
namespace {

/// Reads a picture such as "#o#/.#.": rows from the top, with `o` for the pivot.
constexpr Cells shape_from_picture(std::string_view picture) {
  Cells cells;
  std::size_t found = 0;
  Point at;
  Point pivot;
  for (const char mark : picture) {
    if (mark == 'o') pivot = at;
    if (mark == 'o' || mark == '#') cells.at(found++) = at;
    at = mark == '/' ? Point{0, at.y - 1} : Point{at.x + 1, at.y};
  }
  for (Point& cell : cells) cell = {cell.x - pivot.x, cell.y - pivot.y};
  return cells;
}

constexpr RotationSystem::PieceShapes classic_shapes(std::initializer_list<std::string_view> pictures) {
  RotationSystem::PieceShapes shapes{.states = static_cast<int>(pictures.size())};
  std::ranges::transform(pictures, shapes.cells.begin(), shape_from_picture);
  shapes.spawn = {5, kVisibleRows - 1 - shapes.cells[0][0].y};
  return shapes;
}

/// A box of four turns about the corner below and to the right of the pivot, a box of three about the pivot.
constexpr RotationSystem::PieceShapes modern_shapes(std::string_view picture, int states, int box) {
  RotationSystem::PieceShapes shapes{.states = states, .cells = {shape_from_picture(picture)}};
  for (std::size_t state = 1; state < static_cast<std::size_t>(states); ++state) {
    std::ranges::transform(shapes.cells[state - 1], shapes.cells[state].begin(),
                           [box](Point cell) { return Point{cell.y + box - 3, -cell.x}; });
  }
  shapes.spawn = {4, kVisibleRows};
  return shapes;
}

std::span<const Point> classic_kicks(const Placement& from, Turn turn) {
  static constexpr std::array kInPlace{Point{0, 0}};
  static constexpr std::array kOneLower{Point{0, -1}};
  if (from.piece == Piece::O || turn == Turn::Half) return {};
  return from.piece == Piece::T && from.pivot.y == kVisibleRows - 1 ? kOneLower : kInPlace;
}

/// Indexed by the state that the piece leaves.
using KickTable = std::array<std::array<Point, 5>, 4>;

constexpr KickTable kSmallClockwise{{{{{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}}},
                                     {{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}}},
                                     {{{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}}},
                                     {{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}}}};
constexpr KickTable kLongClockwise{{{{{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}}},
                                    {{{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}}},
                                    {{{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}}},
                                    {{{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}}}}};

constexpr KickTable reversed_kicks(const KickTable& clockwise) {
  KickTable table;
  for (std::size_t from = 0; from < table.size(); ++from) {
    std::ranges::transform(clockwise[(from + 3) % 4], table[from].begin(),
                           [](Point kick) { return Point{-kick.x, -kick.y}; });
  }
  return table;
}

/// The offsets of TETR.IO's SRS+, by the state that the piece leaves. I tries only the first two.
constexpr std::array<std::array<Point, 6>, 4> kHalfTurnKicks{
    {{{{0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}}},
     {{{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}}},
     {{{0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}}},
     {{{0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}}}}};

std::span<const Point> modern_kicks(const Placement& from, Turn turn) {
  static constexpr std::array kSmall{kSmallClockwise, reversed_kicks(kSmallClockwise)};
  static constexpr std::array kLong{kLongClockwise, reversed_kicks(kLongClockwise)};
  if (from.piece == Piece::O) return {};
  if (turn == Turn::Half) {
    const std::span<const Point> kicks = kHalfTurnKicks[static_cast<std::size_t>(from.turns)];
    return from.piece == Piece::I ? kicks.first(2) : kicks;
  }
  const auto& tables = from.piece == Piece::I ? kLong : kSmall;
  return tables[static_cast<std::size_t>(turn)][static_cast<std::size_t>(from.turns)];
}

}  // namespace

constexpr RotationSystem kClassicRotation{
    .shapes = {classic_shapes({"#/o/#/#", "#o##"}),                         // I
               classic_shapes({"#o/##"}),                                   // O
               classic_shapes({"#o#/.#", ".#/#o/.#", ".#/#o#", "#/o#/#"}),  // T
               classic_shapes({".#/.o/##", "#/#o#", "##/o/#", "#o#/..#"}),  // J
               classic_shapes({"#/o/##", "#o#/#", "##/.o/.#", "..#/#o#"}),  // L
               classic_shapes({".#/#o/#", "#o/.##"}),                       // Z
               classic_shapes({"#/#o/.#", ".o#/##"})},                      // S
    .kicks = classic_kicks};

constexpr RotationSystem kModernRotation{.shapes = {modern_shapes("#o##", 4, 4),     // I
                                                    modern_shapes("##/o#", 1, 2),    // O
                                                    modern_shapes(".#/#o#", 4, 3),   // T
                                                    modern_shapes("#/#o#", 4, 3),    // J
                                                    modern_shapes("..#/#o#", 4, 3),  // L
                                                    modern_shapes("##/.o#", 4, 3),   // Z
                                                    modern_shapes(".##/#o", 4, 3)},  // S
                                         .kicks = modern_kicks};

int RotationSystem::bottom(const Placement& at) const {
  return std::ranges::min(cells(at), {}, &Point::y).y;
}

Placement RotationSystem::dropped(const Field& field, Placement at) const {
  while (!rests(field, at)) --at.pivot.y;
  return at;
}

std::optional<Turned> RotationSystem::turned(const Field& field, const Placement& from, Turn turn) const {
  constexpr std::array kQuarterTurns{1, 3, 2};
  Placement to = from;
  to.turns = (from.turns + kQuarterTurns[static_cast<std::size_t>(turn)]) % states(from.piece);
  int test = 0;
  for (const Point kick : kicks(from, turn)) {
    ++test;
    if (fits(field, to.moved(kick))) return Turned{to.moved(kick), turn == Turn::Half ? 1 : test};
  }
  return std::nullopt;
}

}  // namespace tenwide::rules
