#pragma once

#include <cstddef>
#include <cstdint>

#include "server/net/limits.hpp"

namespace tenwide::net {

/// Totals over all connections. The first two are as of now; the rest only grow.
struct Traffic {
  std::size_t connections = 0;
  std::size_t queued_bytes = 0;
  std::uint64_t accepted = 0;
  std::uint64_t refused = 0;
  std::uint64_t accept_failures = 0;
  std::uint64_t bytes_in = 0;
  std::uint64_t bytes_out = 0;
  std::uint64_t writes = 0;
};

/// The output that one peer may have waiting just now.
inline std::size_t queue_limit(const Limits& limits, const Traffic& traffic) {
  constexpr std::size_t kWhenCrowded = std::size_t{16} << 10;
  const bool crowded = traffic.queued_bytes > static_cast<std::size_t>(limits.all_queued_output_mib) << 20;
  return crowded ? kWhenCrowded : static_cast<std::size_t>(limits.queued_output_kib) << 10;
}

}  // namespace tenwide::net
