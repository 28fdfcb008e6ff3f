#include "tests/bench/bots/small_game.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "common/bot/expert.hpp"
#include "common/bot/novice.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

constexpr std::size_t kMostDrops = std::size_t{4} * rules::kWidth;

/// Writes the drops that do not stick out, and returns them.
std::span<const bot::Landing> drops_within(int height, const bot::Shapes& shapes, const bot::Grid& grid,
                                           rules::Piece piece, std::array<bot::Landing, kMostDrops>& drops) {
  std::array<int, rules::kWidth> tops{};
  std::ranges::transform(grid.columns, tops.begin(), bot::height_of);
  std::size_t found = 0;
  for (int turns = 0; turns < shapes.states(piece); ++turns) {
    const bot::Shape& shape = shapes.of(piece, turns);
    const rules::Cells cells = shape.cells;
    const int highest = height - shape.height;
    for (int x = 0, last = rules::kWidth - shape.width; x <= last; ++x) {
      const auto clear_of = [&](int n) { return tops[x + cells[n].x] - cells[n].y; };
      const int y = std::max(std::max(clear_of(0), clear_of(1)), std::max(clear_of(2), clear_of(3)));
      drops[found] = {piece, static_cast<std::uint8_t>(turns), static_cast<std::uint8_t>(x),
                      static_cast<std::uint8_t>(y)};
      found += y <= highest ? 1 : 0;
    }
  }
  return std::span(drops).first(found);
}

/// The first of equals. It has no branch to mispredict, as std::max_element has.
std::size_t index_of_highest(std::span<const int> scores) {
  constexpr std::int64_t kIndices = 64;
  std::int64_t best = std::numeric_limits<std::int64_t>::min();
  for (std::int64_t n = 0; n < std::ssize(scores); ++n) best = std::max(best, scores[n] * kIndices - n);
  return -best & (kIndices - 1);
}

}  // namespace

Played SmallGame::play(rules::Seed seed, std::int64_t most_pieces) const {
  const bot::Shapes& shapes = bot::shapes_of(test::mode("classic")->mechanics);
  rules::Dealer dealer(rules::Dealing::Independent, seed);
  bot::Grid grid;
  std::array<bot::Landing, kMostDrops> all_drops;
  std::array<int, kMostDrops> all_scores{};
  Played played;
  for (; played.pieces < most_pieces; ++played.pieces) {
    const auto drops = drops_within(height, shapes, grid, *dealer.deal(), all_drops);
    played.lost = drops.empty();
    if (played.lost) break;
    const auto scores = std::span(all_scores).first(drops.size());
    if (level == bot::Level::Novice) {
      std::ranges::transform(drops, scores.begin(),
                             [&](const auto& at) { return novice_score(shapes, grid, at); });
    } else {
      expert_scores(shapes, grid, drops, bot::kExpertWeights, {scores}, instructions);
    }
    const bot::Landing& best = drops[index_of_highest(scores)];
    played.lines += grid.lock(shapes.of(best), best.x, best.y);
  }
  return played;
}

}  // namespace tenwide::bench
