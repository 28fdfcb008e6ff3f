#pragma once

#include <cstddef>
#include <cstdint>

namespace tenwide::net {

/// The limits on sockets. Limits on messages belong to the protocols above.
struct SocketLimits {
  /// Lowered at start to what the process has descriptors for.
  std::int64_t connections = 20'000;
  /// An IPv6 address counts by its /64.
  std::int64_t connections_per_address = 256;
  /// For each address, after a burst of twice `connections_per_address`.
  std::int64_t new_connections_per_minute = 600;
  /// For each address, after a burst of ten seconds' worth.
  std::int64_t http_requests_per_second = 100;
  /// Frees loopback from every limit that counts by address.
  bool exempt_loopback = true;
  /// From accepting to the first whole frame or HTTP request, and between HTTP requests.
  std::int64_t handshake_seconds = 10;
  /// For a peer that acknowledges nothing, or that reads nothing while output waits for it.
  std::int64_t dead_peer_seconds = 60;
  /// For each connection, after a burst of four seconds' worth.
  std::int64_t input_kib_per_second = 64;
  std::int64_t queued_output_kib = 1024;
  /// Over all connections. Past it, those that have stalled are closed.
  std::int64_t all_queued_output_mib = 256;

  [[nodiscard]] std::size_t queued_output_bytes() const {
    return static_cast<std::size_t>(queued_output_kib) << 10;
  }
  [[nodiscard]] std::size_t all_queued_output_bytes() const {
    return static_cast<std::size_t>(all_queued_output_mib) << 20;
  }
};

}  // namespace tenwide::net
