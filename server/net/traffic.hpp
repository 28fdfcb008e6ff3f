#pragma once

#include <cstddef>
#include <cstdint>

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

}  // namespace tenwide::net
