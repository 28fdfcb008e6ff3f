#include "common/bot/shapes.hpp"

#include <algorithm>
#include <list>

namespace tenwide::bot {
namespace {

Shape shape_from_cells(const rules::Cells& from_pivot) {
  Shape shape{.pivot = {-std::ranges::min(from_pivot, {}, &rules::Point::x).x,
                        -std::ranges::min(from_pivot, {}, &rules::Point::y).y}};
  for (std::size_t n = 0; n < from_pivot.size(); ++n) {
    const rules::Point cell = from_pivot[n] + shape.pivot;
    shape.cells[n] = cell;
    shape.packed |= 1U << (4 * cell.x + cell.y);
    shape.width = std::max(shape.width, cell.x + 1);
    shape.height = std::max(shape.height, cell.y + 1);
  }
  return shape;
}

}  // namespace

Shapes::Shapes(const rules::Mechanics& mechanics) : mechanics_(mechanics) {
  const rules::RotationSystem& rotation = *mechanics.rotation;
  for (const rules::Piece piece : rules::kPieces) {
    auto& shapes = shapes_[index_of(piece)];
    for (int turns = 0; turns < states(piece); ++turns) {
      Shape& shape = shapes[turns] = shape_from_cells(rotation.cells({piece, turns, {}}));
      while (shapes[shape.first_alike].packed != shape.packed) ++shape.first_alike;
    }
    for (int turns = 0; turns < states(piece); ++turns) {
      for (const rules::Turn turn : kTurns) learn_kicks(piece, turns, turn);
      if (mechanics.bonuses) learn_spins(piece, turns);
    }
    for (const rules::Point cell : rotation.cells(rotation.spawn(piece))) {
      entrance_[cell.x] |= Column{1} << cell.y;
    }
  }
}

/// Asks row by row, since the classic T turns differently in the top row.
void Shapes::learn_kicks(rules::Piece piece, int turns, rules::Turn turn) {
  Shape& from = shapes_[index_of(piece)][turns];
  const Shape& to = of(piece, state_after(turns, turn, states(piece)));
  auto& kicks = from.kicks[static_cast<std::size_t>(turn)];
  for (int y = 0; y < mechanics_.height; ++y) {
    int test = 0;
    for (const rules::Point offset :
         mechanics_.rotation->kicks({piece, turns, from.pivot + rules::Point{0, y}}, turn)) {
      ++test;
      const rules::Point by = offset + rules::Point{from.pivot.x - to.pivot.x, from.pivot.y - to.pivot.y};
      auto known = std::ranges::find_if(kicks, [&](const Kick& k) { return k.by == by && k.test == test; });
      if (known == kicks.end()) known = kicks.insert(known, {by, test});
      from.kick_columns[static_cast<std::size_t>(turn)] |= 1U << (kWidestKick + by.x);
      known->from_rows |= Column{1} << y;
    }
  }
  std::ranges::sort(kicks, {}, &Kick::test);
}

void Shapes::learn_spins(rules::Piece piece, int turns) {
  const rules::Placement at{piece, turns, {1, 1}};
  auto& spins = spins_[index_of(piece)][turns];
  for (std::size_t blocked = 0; blocked < spins.size(); ++blocked) {
    rules::Field field;
    for (std::size_t n = 0; n < kSpinCells.size(); ++n) {
      if (((blocked >> n) & 1) != 0) field.set(at.pivot + kSpinCells[n], rules::Cell::Garbage);
    }
    for (int test = 1; test <= kMostTests; ++test) {
      spins[blocked][test - 1] = rules::spin_of(field, at, test);
      if (spins[blocked][test - 1] != rules::Spin::None) can_spin_[index_of(piece)] = true;
    }
  }
}

Landing Shapes::landing(const rules::Placement& at, rules::Spin spin) const {
  const rules::Point pivot = of(at.piece, at.turns).pivot;
  return {at.piece, static_cast<std::uint8_t>(at.turns), static_cast<std::uint8_t>(at.pivot.x - pivot.x),
          static_cast<std::uint8_t>(at.pivot.y - pivot.y), spin};
}

std::optional<Landing> Shapes::landing(rules::Piece piece, const rules::Cells& cells) const {
  const Shape given = shape_from_cells(cells);
  for (int turns = 0; turns < states(piece); ++turns) {
    const Shape& shape = of(piece, turns);
    if (shape.packed != given.packed) continue;
    return landing({piece, turns, {shape.pivot.x - given.pivot.x, shape.pivot.y - given.pivot.y}});
  }
  return std::nullopt;
}

rules::Placement Shapes::placement(const Landing& at) const {
  return {at.piece, at.turns, of(at).pivot + rules::Point{at.x, at.y}};
}

const Shapes& shapes_of(const rules::Mechanics& mechanics) {
  thread_local std::list<Shapes> known;
  const auto found = std::ranges::find(known, mechanics, &Shapes::mechanics);
  return found != known.end() ? *found : known.emplace_back(mechanics);
}

}  // namespace tenwide::bot
