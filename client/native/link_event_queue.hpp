#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>

#include "client/session/transport.hpp"
#include "common/base/file_descriptor.hpp"

namespace tenwide::client {

/// Carries a link's events from the network's thread to the session's.
class LinkEventQueue {
 public:
  LinkEventQueue();

  /// Drops the events of earlier links, now and to come, and returns the number of the next.
  std::uint64_t next_link();
  void post(std::uint64_t link, LinkEvent event);
  /// So much is unread that the link should stop reading for now.
  [[nodiscard]] bool full() const;

  std::optional<LinkEvent> take();
  void wait(Millis most, int descriptor);

 private:
  mutable std::mutex mutex_;
  std::uint64_t link_ = 0;
  std::deque<LinkEvent> events_;
  // `post` wakes `wait` through a pipe, so that a wait can be for a descriptor as well.
  FileDescriptor read_end_;
  FileDescriptor write_end_;
};

}  // namespace tenwide::client
