#pragma once

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

Benchmark perft_benchmark();
Benchmark bot_benchmark();
Benchmark attack_benchmark();
Benchmark duel_benchmark();
Benchmark review_benchmark();

}  // namespace tenwide::bench
