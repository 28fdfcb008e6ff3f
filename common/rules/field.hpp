#pragma once

#include <array>
#include <cstdint>

#include "common/rules/piece.hpp"

namespace tenwide::rules {

inline constexpr int kWidth = 10;
inline constexpr int kVisibleRows = 20;
inline constexpr int kMaxRows = 40;

/// Bit x is set where column x is filled.
using Row = std::uint16_t;
inline constexpr Row kFullRow = (1U << kWidth) - 1;

/// The locked cells. It is closed on all four sides.
class Field {
 public:
  explicit Field(int height = kVisibleRows) : height_(height) {}

  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Row row(int y) const { return rows_[static_cast<std::size_t>(y)]; }
  /// The number of rows up to and including the highest filled cell.
  [[nodiscard]] int stack_height() const;

  [[nodiscard]] bool contains(Point p) const { return p.x >= 0 && p.x < kWidth && p.y >= 0 && p.y < height_; }
  /// True for a filled cell and for anywhere outside the field.
  [[nodiscard]] bool blocked(Point p) const { return !contains(p) || ((row(p.y) >> p.x) & 1) != 0; }
  [[nodiscard]] bool fits(const Cells& cells) const {
    return !(blocked(cells[0]) || blocked(cells[1]) || blocked(cells[2]) || blocked(cells[3]));
  }

  /// The point must be inside the field.
  [[nodiscard]] Cell at(Point p) const {
    if (!blocked(p)) return Cell::Empty;
    return static_cast<Cell>(((kinds_[static_cast<std::size_t>(p.y)] >> (p.x * kKindBits)) & kKindMask) + 1);
  }
  void set(Point p, Cell cell);

  /// Removes the full rows, and returns them with bit y set for row y.
  std::uint64_t clear_full_rows();
  /// Pushes one garbage row in from the floor. Returns false if that pushed a block out at the top.
  bool raise(int hole);

  bool operator==(const Field&) const = default;

 private:
  static constexpr int kKindBits = 3;
  static constexpr std::uint32_t kKindMask = 7;

  int height_;
  std::array<Row, kMaxRows> rows_{};
  std::array<std::uint32_t, kMaxRows>
      kinds_{};  // Zero under empty cells, so that equal fields compare equal.
};

}  // namespace tenwide::rules
