#include "common/bot/expert.hpp"

#include "common/bot/lanes.hpp"

namespace tenwide::bot {

// docs/bots.md says how they were tuned.
const ExpertWeights kExpertWeights{
    .landing_height = -146,
    .eroded_cells = 137,
    .row_transitions = -230,
    .column_transitions = -280,
    .holes = -38,
    .well_cells = -242,
    .well_depth = -373,
    .hole_depth = -130,
    .rows_with_holes = -1327,
    .diversity = 300,
    .steep_diversity = 61,
    .steps = -34,
};

namespace {

template <typename V>
TENWIDE_LANEWISE ExpertFeatures<V> expert_features(const Grid& grid, const lanes::Pieces<V>& pieces) {
  using namespace lanes;
  auto fields = Fields<V>::of(grid);
  const Locked<V> locked = fields.lock(pieces);
  ExpertFeatures<V> sum{.landing_height = 2 * pieces.y + count(locked.piece_rows) - 1,
                        .eroded_cells = locked.cleared * locked.cells_cleared,
                        .row_transitions = count(fields.columns[0] ^ kWall)};
  V rows_with_holes{};
  V steps_seen{};  // Bit 3 + step, for steps from -2 to 2.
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
    sum.well_cells += count(well);
    sum.well_depth += (open_well * (open_well - 1)) >> 1;
    sum.hole_depth += count(column & (column + 1));
    rows_with_holes |= holes;
    if (x > 0) {
      const V step = height - last_height;
      steps_seen |= (V{} + 1) << smaller(positive_part(step + 3), V{} + 6);
      sum.steps += magnitude(step);
    }
    last_height = height;
  }
  sum.rows_with_holes = count(rows_with_holes);
  sum.diversity = count(steps_seen & 0b011100);
  sum.steep_diversity = count(steps_seen & 0b100010);
  return sum;
}

struct ExpertKernel {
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
                      weights.well_cells * has.well_cells + weights.well_depth * has.well_depth +
                      weights.hole_depth * has.hole_depth + weights.rows_with_holes * has.rows_with_holes +
                      weights.diversity * has.diversity + weights.steep_diversity * has.steep_diversity +
                      weights.steps * has.steps;
      lanes::store(lock + field, scores.total.subspan(first));
      if (!scores.of_lock.empty()) lanes::store(lock, scores.of_lock.subspan(first));
    }
  }
};

}  // namespace

void expert_scores(const Shapes& shapes, const Grid& grid, std::span<const Landing> landings,
                   const ExpertWeights& weights, const ExpertScores& scores, Instructions instructions) {
  lanes::run_in_lanes(instructions, ExpertKernel{shapes, grid, landings, weights, scores});
}

}  // namespace tenwide::bot
