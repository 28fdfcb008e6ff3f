#include <memory>
#include <span>
#include <stdexcept>

#include "common/bot/finder.hpp"
#include "tests/bench/bots/benchmarks.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/modes.hpp"

namespace tenwide::bench {
namespace {

/// Each further piece takes some 35 times as long, and twelve could overflow the count.
constexpr std::size_t kLongestQueue = 10;

std::vector<rules::Piece> queue_from_letters(const std::string& letters) {
  if (letters.empty() || letters.size() > kLongestQueue) {
    throw std::invalid_argument("the queue must have 1 to " + std::to_string(kLongestQueue) + " pieces");
  }
  std::vector<rules::Piece> queue;
  for (const char letter : letters) {
    const auto piece = rules::piece_from_letter(letter);
    if (!piece) throw std::invalid_argument("the queue may hold only the letters I, O, T, J, L, Z and S");
    queue.push_back(*piece);
  }
  return queue;
}

/// `landings` is a stack that all depths share.
std::int64_t lines_of_play(const bot::Shapes& shapes, const bot::Grid& grid,
                           std::span<const rules::Piece> queue, std::vector<bot::Landing>& landings) {
  const bot::Reach reach(shapes, grid, queue.front(), bot::Spins::Ignore);
  if (queue.size() == 1) return reach.count();
  const std::size_t others = landings.size();
  reach.append_to(landings);
  std::int64_t lines = 0;
  while (landings.size() > others) {
    const bot::Landing at = landings.back();
    landings.pop_back();
    if (at.y >= rules::kVisibleRows) continue;  // That ends the game.
    bot::Grid after = grid;
    after.lock(shapes.of(at), at.x, at.y);
    lines += lines_of_play(shapes, after, queue.subspan(1), landings);
  }
  return lines;
}

BenchResults run_perft(const std::string& letters) {
  const std::vector<rules::Piece> queue = queue_from_letters(letters);
  const bot::Shapes& shapes = bot::shapes_of(test::mode("versus")->mechanics);
  std::vector<bot::Landing> landings;
  const CpuStopwatch stopwatch;
  const std::int64_t nodes = lines_of_play(shapes, {}, queue, landings);
  const double seconds = stopwatch.seconds();
  return {{"queue", "Queue", letters},
          {"nodes", "Lines of play", nodes},
          {"seconds", "Processor seconds", seconds},
          {"nodes_per_second", "Lines a second", static_cast<double>(nodes) / seconds}};
}

}  // namespace

Benchmark perft_benchmark() {
  const auto letters = std::make_shared<std::string>();
  return {.name = "perft",
          .summary = "Count the ways to play a queue on an empty modern field, with no hold",
          .example = "IOLJS",
          .options = {{"queue", "The pieces' letters, in order", Word{letters.get()}}},
          .run = [letters] { return run_perft(*letters); }};
}

}  // namespace tenwide::bench
