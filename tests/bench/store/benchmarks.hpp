#pragma once

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

Benchmark store_benchmark();

}  // namespace tenwide::bench
