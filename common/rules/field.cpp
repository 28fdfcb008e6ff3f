#include "common/rules/field.hpp"

#include <algorithm>

namespace tenwide::rules {

int Field::stack_height() const {
  int rows = height_;
  while (rows > 0 && row(rows - 1) == 0) --rows;
  return rows;
}

void Field::set(Point p, Cell cell) {
  const auto y = static_cast<std::size_t>(p.y);
  rows_[y] &= static_cast<Row>(~(1U << p.x));
  kinds_[y] &= ~(kKindMask << (p.x * kKindBits));
  if (cell == Cell::Empty) return;
  rows_[y] |= static_cast<Row>(1U << p.x);
  kinds_[y] |= (static_cast<std::uint32_t>(cell) - 1) << (p.x * kKindBits);
}

std::uint64_t Field::clear_full_rows() {
  std::uint64_t cleared = 0;
  std::size_t kept = 0;
  for (std::size_t y = 0; y < static_cast<std::size_t>(height_); ++y) {
    if (rows_[y] == kFullRow) {
      cleared |= std::uint64_t{1} << y;
      continue;
    }
    rows_[kept] = rows_[y];
    kinds_[kept] = kinds_[y];
    ++kept;
  }
  for (; kept < static_cast<std::size_t>(height_); ++kept) {
    rows_[kept] = 0;
    kinds_[kept] = 0;
  }
  return cleared;
}

bool Field::raise(int hole) {
  const bool fitted = row(height_ - 1) == 0;
  std::shift_right(rows_.begin(), rows_.begin() + height_, 1);
  std::shift_right(kinds_.begin(), kinds_.begin() + height_, 1);
  for (int x = 0; x < kWidth; ++x) set({x, 0}, x == hole ? Cell::Empty : Cell::Garbage);
  return fitted;
}

}  // namespace tenwide::rules
