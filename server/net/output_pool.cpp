#include "server/net/output_pool.hpp"

#include <algorithm>

namespace tenwide::net {

void OutputPool::blocked(Queue& queue, Millis now) {
  queue.blocked_at_ = now;
  queue.read_until_ = std::max(queue.read_until_, now);
  blocked_.emplace(queue.read_until_, &queue);
}

void OutputPool::progressed(Queue& queue, std::size_t bytes, Millis now) {
  // TCP frees space in large steps, so a reader may earn credit, but no more than the time it has been
  // blocked: the first bytes only fill its receive buffer.
  constexpr Millis kFurthestAhead = 4000;
  const Millis latest = std::max(queue.read_until_, now + std::min(now - queue.blocked_at_, kFurthestAhead));
  remove(queue);
  queue.read_until_ = std::min(queue.read_until_ + static_cast<Millis>(bytes * 1000 / kSlowestRate), latest);
  blocked_.emplace(queue.read_until_, &queue);
}

void OutputPool::evict_stalled(Millis now) {
  std::size_t left = traffic_.queued_bytes;
  for (auto next = blocked_.begin(); next != blocked_.end() && left > limit_;) {
    Queue& queue = *(next++)->second;
    const bool stalled = now - queue.read_until_ >= kStalledAfter;
    if (!stalled && left <= 2 * limit_) return;
    const std::size_t bytes = queue.queued_bytes();
    if (!stalled && bytes <= kSmallQueue) continue;
    left -= std::min(left, bytes);
    queue.evict();
  }
}

}  // namespace tenwide::net
