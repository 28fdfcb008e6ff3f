#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

/// PostgreSQL's own, so it waits for the disk at each commit.
inline const std::vector<std::string> kUsualSettings;

/// Of real nodes.
std::vector<Benchmark> node_benchmarks();
/// Of the store alone, on PostgreSQL.
std::vector<Benchmark> database_benchmarks();

/// Of a process and of the children that it has now.
double family_cpu_seconds_of(pid_t process);

}  // namespace tenwide::bench
