#include "common/bot/attack.hpp"

#include "common/bot/lanes.hpp"

namespace tenwide::bot {

// In hundredths of a row of attack. docs/bots.md says how they were tuned.
const AttackWeights kAttackWeights{
    .attack = 100,
    .plain_clear = {-82, -131, -270, -104},
    .spin_clear = {-138, -28, -110},
    .mini_clear = -324,
    .wasted_t = -153,
    .back_to_back = 56,
    .held_t = 40,
    .held_i = 41,
    .height = -56,
    .height_over_half = -24,
    .t_slot = {12, 277, 336},
    .second_t_slot = 359,
    .holes = -30,
    .rows_with_holes = -19,
    .overhangs = -41,
    .covering_cells = -50,
    .row_transitions = -78,
    .steps = -10,
    .squared_steps = -4,
    .ready_rows = 46,
    .well_column = {0, -11, 29, 48, 59},
};

namespace {

constexpr int kDeepestCover = 6;
constexpr int kMostReadyRows = 8;

/// Finds a slot that a T can be turned into with its point down: open above on one side, roofed on the other.
/// Where there is none, the lane's piece has no cells.
template <typename V>
TENWIDE_LANEWISE lanes::Pieces<V> t_slot(const lanes::Fields<V>& fields, int t_pointing_down) {
  using namespace lanes;
  std::array<V, kWidth> under_top;
  std::array<V, kWidth> notch;  // Empty cells with filled ones right above and below.
  for (int x = 0; x < kWidth; ++x) {
    const V column = fields.columns[x];
    under_top[x] = solid(column);
    notch[x] = (column << 1) & ~column & (column >> 1);
  }
  V pivot_row{};
  V corner_x{};
  for (int x = 0; x + 2 < kWidth; ++x) {
    const V rows = (((under_top[x] + 1) & notch[x + 2]) | ((under_top[x + 2] + 1) & notch[x])) &
                   (~under_top[x + 1] << 1);
    pivot_row = choose(zero(rows), pivot_row, rows);
    corner_x = choose(zero(rows), corner_x, V{} + x);
  }
  return {~zero(pivot_row) & t_pointing_down, corner_x, count(solid(pivot_row) >> 2)};
}

/// Plays the T into a slot where that clears two rows. Returns the rows that it would clear, or -1 with no
/// slot.
template <typename V>
TENWIDE_LANEWISE V cash_t_slot(lanes::Fields<V>& fields, int t_pointing_down) {
  using namespace lanes;
  const Pieces<V> slot = t_slot(fields, t_pointing_down);
  if (!any(slot.cells)) return V{} - 1;
  Fields<V> after = fields;
  const V cleared = after.lock(slot).cleared;
  for (int x = 0; x < kWidth; ++x) {
    fields.columns[x] = choose(zero(cleared ^ 2), after.columns[x], fields.columns[x]);
  }
  return cleared | zero(slot.cells);
}

template <typename V>
TENWIDE_LANEWISE V value_of_slots(lanes::Fields<V>& fields, int t_pointing_down,
                                  const AttackWeights& weights) {
  using namespace lanes;
  const V rows = cash_t_slot(fields, t_pointing_down);
  const V ready = zero((rows + 1) ^ 3);
  V value = (zero((rows + 1) ^ 1) & weights.t_slot[0]) + (zero((rows + 1) ^ 2) & weights.t_slot[1]) +
            (ready & weights.t_slot[2]);
  if (any(ready))
    value += ready & ~negative(cash_t_slot(fields, t_pointing_down) - 1) & weights.second_t_slot;
  return value;
}

template <typename V>
TENWIDE_LANEWISE V value_of_holes(const lanes::Fields<V>& fields, const AttackWeights& weights) {
  using namespace lanes;
  V holes{};
  V rows{};
  V overhangs{};
  V covering{};
  V transitions = count(fields.columns[0] ^ kWall) - 2 * kRows;
#pragma GCC unroll 10
  for (int x = 0; x < kWidth; ++x) {
    const V column = fields.columns[x];
    const V empty = solid(column) & ~column;
    holes += count(empty);
    rows |= empty;
    overhangs += count(empty & (column >> 1));
    covering += smaller(count(column & (column + 1)), V{} + kDeepestCover);
    transitions += count(column ^ fields.column_or_wall(x + 1));
  }
  return weights.holes * holes + weights.rows_with_holes * count(rows) + weights.overhangs * overhangs +
         weights.covering_cells * covering + weights.row_transitions * transitions;
}

template <typename V>
TENWIDE_LANEWISE V value_of_surface(const lanes::Fields<V>& fields, const AttackWeights& weights) {
  using namespace lanes;
  std::array<V, kWidth> heights;
  V lowest = V{} + kWall;  // The height times 16, plus the column.
  for (int x = 0; x < kWidth; ++x) {
    heights[x] = count(solid(fields.columns[x]));
    lowest = smaller(lowest, (heights[x] << 4) + x);
  }
  const V well = lowest & 15;
  V value{};
  V full = V{} + kWall;
  V last = choose(zero(well), heights[1], heights[0]);
#pragma GCC unroll 10
  for (int x = 0; x < kWidth; ++x) {
    const V is_well = zero(well ^ x);
    const V height = choose(is_well, last, heights[x]);
    const V step = magnitude(height - last);
    value += step * (weights.steps + weights.squared_steps * step);
    value += is_well & weights.well_column[std::min(x, kWidth - 1 - x)];
    full &= fields.columns[x] | is_well;
    last = height;
  }
  full >>= lowest >> 4;
  return value + weights.ready_rows * smaller(count(full & ~(full + 1)), V{} + kMostReadyRows);
}

struct AttackKernel {
  const Shapes& shapes;
  const Grid& grid;
  std::span<const Landing> landings;
  const AttackWeights& weights;
  Outcomes& outcomes;

  template <typename V>
  TENWIDE_LANEWISE void run() const {
    using namespace lanes;
    const int t_pointing_down = shapes.of(rules::Piece::T, 2).packed;
    for (std::size_t first = 0; first < landings.size(); first += kCount<V>) {
      auto fields = Fields<V>::of(grid);
      store(fields.lock(Pieces<V>::of(shapes, landings.subspan(first))).cleared,
            std::span(outcomes.cleared).subspan(first));
      V rows{};
      for (const V& column : fields.columns) rows |= column;
      store(count(solid(rows)), std::span(outcomes.height).subspan(first));
      const V slots = value_of_slots(fields, t_pointing_down, weights);
      store(slots + value_of_holes(fields, weights) + value_of_surface(fields, weights),
            std::span(outcomes.shape).subspan(first));
    }
  }
};

}  // namespace

void evaluate_for_attack(const Shapes& shapes, const Grid& grid, std::span<const Landing> landings,
                         const AttackWeights& weights, Outcomes& outcomes, Instructions instructions) {
  for (auto* list : {&outcomes.cleared, &outcomes.height, &outcomes.shape}) list->resize(landings.size());
  lanes::run_in_lanes(instructions, AttackKernel{shapes, grid, landings, weights, outcomes});
}

}  // namespace tenwide::bot
