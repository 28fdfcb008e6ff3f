#pragma once

#include <cstdint>

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

Benchmark people_benchmark();

/// What the server sends to each person in one versus room, from the start of its match.
BenchResults measure_room_traffic(std::int64_t players, std::int64_t seconds);

}  // namespace tenwide::bench
