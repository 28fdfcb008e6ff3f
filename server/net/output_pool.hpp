#pragma once

#include <cstddef>
#include <set>
#include <utility>

#include "common/base/millis.hpp"
#include "server/net/traffic.hpp"

namespace tenwide::net {

/// Keeps the output that waits for all peers within its limit, by evicting those that do not read theirs.
/// Each is compared with a peer that reads kSlowestRate, so reading a few bytes now and then does not help.
class OutputPool {
 public:
  static constexpr std::size_t kSlowestRate = 16 << 10;  ///< Bytes a second.
  /// Until the pool holds twice its limit, only those that are this far behind are evicted.
  static constexpr Millis kStalledAfter = 1000;
  /// With no more than this waiting, only a peer that has stalled is ever evicted.
  static constexpr std::size_t kSmallQueue = 16 << 10;

  /// One peer's share of the pool.
  class Queue {
   public:
    virtual ~Queue() = default;

    [[nodiscard]] virtual std::size_t queued_bytes() const = 0;
    /// Closes the connection, which frees its bytes within a turn of the loop.
    virtual void evict() = 0;

   private:
    friend class OutputPool;
    Millis blocked_at_ = 0;
    /// When the slowest reader would have read as much.
    Millis read_until_ = 0;
  };

  OutputPool(const Traffic& traffic, std::size_t limit) : traffic_(traffic), limit_(limit) {}
  void set_limit(std::size_t limit) { limit_ = limit; }

  /// The kernel takes no more of the queue's bytes.
  void blocked(Queue& queue, Millis now);
  /// It has taken some after all.
  void progressed(Queue& queue, std::size_t bytes, Millis now);
  /// The queue is empty, or its connection has closed.
  void remove(Queue& queue) { blocked_.erase({queue.read_until_, &queue}); }

  [[nodiscard]] bool full() const { return traffic_.queued_bytes > limit_; }
  [[nodiscard]] bool overflowing() const { return traffic_.queued_bytes > 2 * limit_; }
  void evict_stalled(Millis now);

 private:
  const Traffic& traffic_;
  std::size_t limit_;
  /// The furthest behind first.
  std::set<std::pair<Millis, Queue*>> blocked_;
};

}  // namespace tenwide::net
