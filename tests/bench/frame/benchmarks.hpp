#pragma once

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

Benchmark frame_benchmark();

}  // namespace tenwide::bench
