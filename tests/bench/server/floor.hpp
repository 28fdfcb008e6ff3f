#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>

namespace tenwide::bench {

/// The traffic to imitate, as measured from the real server.
struct TrafficShape {
  std::size_t frame_bytes = 0;
  std::size_t watched_frame_bytes = 0;
  std::int64_t gravity_interval_ms = 0;
};

/// What the kernel alone costs: a process with a bare epoll loop and no game. It answers each read with one
/// frame, and sends one more at each gravity interval, on the same ticks as the server. The frames parse as
/// snapshots, so that the same clients can drive it.
///
/// A connection's first frame is empty for a spectator, who then gets a frame whenever the first player does.
class Floor {
 public:
  explicit Floor(const TrafficShape& shape);
  Floor(const Floor&) = delete;
  Floor& operator=(const Floor&) = delete;
  ~Floor();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] std::uint16_t port() const { return port_; }

 private:
  pid_t pid_ = -1;
  std::uint16_t port_ = 0;
};

}  // namespace tenwide::bench
