#pragma once

#include <array>
#include <bit>

#include "common/bot/shapes.hpp"
#include "common/rules/field.hpp"

namespace tenwide::bot {

using rules::kWidth;

inline int height_of(Column column) {
  return 64 - std::countl_zero(column);
}

/// A field as one word for each column, so that a piece is tried at every height at once.
struct Grid {
  std::array<Column, kWidth> columns{};

  static Grid of(const rules::Field& field) {
    Grid grid;
    for (int y = field.stack_height() - 1; y >= 0; --y) {
      for (int x = 0; x < kWidth; ++x) grid.columns[x] |= Column{(field.row(y) >> x) & 1U} << y;
    }
    return grid;
  }

  /// True for a filled cell, the walls and the floor.
  [[nodiscard]] bool blocked(rules::Point p) const {
    return p.x < 0 || p.x >= kWidth || p.y < 0 || ((columns[p.x] >> p.y) & 1) != 0;
  }

  [[nodiscard]] int stack_height() const {
    Column any = 0;
    for (const Column column : columns) any |= column;
    return height_of(any);
  }

  [[nodiscard]] bool overlaps(const std::array<Column, kWidth>& cells) const {
    Column shared = 0;
    for (int x = 0; x < kWidth; ++x) shared |= columns[x] & cells[x];
    return shared != 0;
  }

  /// Adds a piece's cells, and returns the rows that are then full.
  Column add(const Shape& shape, int x, int y) {
    for (const rules::Point cell : shape.cells) columns[x + cell.x] |= Column{1} << (y + cell.y);
    Column full = ~Column{0};
    for (const Column column : columns) full &= column;
    return full;
  }

  /// Locks a piece and removes the full rows. Returns how many those were.
  int lock(const Shape& shape, int x, int y) {
    Column full = add(shape, x, y);
    int cleared = 0;
    for (; full != 0; full = (full & (full - 1)) >> 1, ++cleared) {
      const Column below = rows_below(std::countr_zero(full));
      for (Column& column : columns) column = (column & below) | ((column >> 1) & ~below);
    }
    return cleared;
  }

  /// Pushes one garbage row in from the floor.
  void raise(int hole) {
    for (int x = 0; x < kWidth; ++x) columns[x] = column_over(columns[x], x != hole);
  }

  bool operator==(const Grid&) const = default;

 private:
  static Column column_over(Column column, bool filled) { return (column << 1) | (filled ? 1 : 0); }
};

}  // namespace tenwide::bot
