#pragma once

#include <vector>

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

/// The server against the floor: server, scale and fanout.
std::vector<Benchmark> cost_benchmarks();
/// The server alone, in hard cases: rooms, resume, siege, soak and long-game.
std::vector<Benchmark> endurance_benchmarks();
/// What a restart does to a full server: restart and reconnect.
std::vector<Benchmark> restart_benchmarks();
Benchmark micro_benchmark();

}  // namespace tenwide::bench
