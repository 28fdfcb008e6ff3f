#include "common/bot/expert.hpp"

#include <algorithm>

#include "common/bot/lanes.hpp"

namespace tenwide::bot {
namespace {

// WEIGHTS
constexpr ExpertWeights kWithRoom{-109, 242, -217, -331, 95, -222, -81, -965, 127};
constexpr ExpertWeights kNearTheTop{-109, 242, -217, -331, 95, -222, -81, -965, 127};
/// The weights go from the one set to the other while the free rows above the stack go from this to none.
constexpr int kAmpleRows = 8;

template <typename V>
TENWIDE_LANEWISE ExpertFeatures<V> expert_features(const Grid& grid, const lanes::Pieces<V>& pieces) {
  using namespace lanes;
  auto fields = Fields<V>::of(grid);
  const Locked<V> locked = fields.lock(pieces);
  ExpertFeatures<V> sum{.landing_height = 2 * pieces.y + count(locked.piece_rows) - 1,
                        .eroded_cells = locked.cleared * locked.cells_cleared,
                        .row_transitions = count(fields.columns[0] ^ kWall)};
  V rows_with_holes{};
  V steps_seen{};
  V last_height{};
#pragma GCC unroll 10
  for (int x = 0; x < kWidth; ++x) {
    const V column = fields.columns[x];
    const V under_top = solid(column);
    const V holes = under_top & ~column;
    const V well = fields.column_or_wall(x - 1) & ~column & fields.column_or_wall(x + 1);
    const V open_well = count(well & ~under_top);
    const V height = count(under_top);
    sum.row_transitions += count(column ^ fields.column_or_wall(x + 1));
    sum.column_transitions += count(column ^ ((column << 1) | 1));
    sum.holes += count(holes);
    sum.wells += ((open_well * (open_well + 1)) >> 1) + count(well & holes);
    sum.hole_depth += count(column & (column + 1));
    rows_with_holes |= holes;
    if (x > 0) steps_seen |= (V{} + 1) << smaller(positive_part(height - last_height + 3), V{} + 6);
    last_height = height;
  }
  sum.rows_with_holes = count(rows_with_holes);
  sum.diversity = count(steps_seen & 0b0111110);
  return sum;
}

struct ExpertJudge {
  const Shapes& shapes;
  const Grid& grid;
  std::span<const Landing> landings;
  const ExpertWeights& weights;
  const ExpertScores& scores;

  template <typename V>
  TENWIDE_LANEWISE void run() const {
    for (std::size_t first = 0; first < landings.size(); first += lanes::kCount<V>) {
      const auto has = expert_features(grid, lanes::Pieces<V>::of(shapes, landings.subspan(first)));
      const V lock = weights.landing_height * has.landing_height + weights.eroded_cells * has.eroded_cells;
      const V field = weights.row_transitions * has.row_transitions +
                      weights.column_transitions * has.column_transitions + weights.holes * has.holes +
                      weights.wells * has.wells + weights.hole_depth * has.hole_depth +
                      weights.rows_with_holes * has.rows_with_holes + weights.diversity * has.diversity;
      lanes::store(lock + field, scores.total.subspan(first));
      if (!scores.of_lock.empty()) lanes::store(lock, scores.of_lock.subspan(first));
    }
  }
};

}  // namespace

ExpertWeights expert_weights(const Grid& grid, int room) {
  using Member = int ExpertWeights::*;
  constexpr std::array<Member, 9> kMembers{
      &ExpertWeights::landing_height,     &ExpertWeights::eroded_cells,    &ExpertWeights::row_transitions,
      &ExpertWeights::column_transitions, &ExpertWeights::holes,           &ExpertWeights::wells,
      &ExpertWeights::hole_depth,         &ExpertWeights::rows_with_holes, &ExpertWeights::diversity};
  const int free_rows = std::clamp(room - grid.stack_height(), 0, kAmpleRows);
  ExpertWeights weights;
  for (const Member weight : kMembers) {
    weights.*weight =
        (kWithRoom.*weight * free_rows + kNearTheTop.*weight * (kAmpleRows - free_rows)) / kAmpleRows;
  }
  return weights;
}

void expert_scores(const Shapes& shapes, const Grid& grid, std::span<const Landing> landings,
                   const ExpertWeights& weights, const ExpertScores& scores, Instructions instructions) {
  lanes::run_in_lanes(instructions, ExpertJudge{shapes, grid, landings, weights, scores});
}

}  // namespace tenwide::bot
