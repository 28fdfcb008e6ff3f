#include "client/native/link_event_queue.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

namespace tenwide::client {

LinkEventQueue::LinkEventQueue() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  read_end_.reset(ends[0]);
  write_end_.reset(ends[1]);
}

std::uint64_t LinkEventQueue::next_link() {
  const std::scoped_lock guard(mutex_);
  events_.clear();
  return ++link_;
}

void LinkEventQueue::post(std::uint64_t link, LinkEvent event) {
  const std::scoped_lock guard(mutex_);
  if (link != link_) return;
  events_.push_back(std::move(event));
  // A pipe that is too full to write to will wake the reader anyway.
  if (events_.size() == 1) std::ignore = ::write(write_end_.get(), "", 1);
}

bool LinkEventQueue::full() const {
  constexpr std::size_t kMostEvents = 512;
  const std::scoped_lock guard(mutex_);
  return events_.size() >= kMostEvents;
}

std::optional<LinkEvent> LinkEventQueue::take() {
  const std::scoped_lock guard(mutex_);
  if (events_.empty()) return std::nullopt;
  LinkEvent event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void LinkEventQueue::wait(Millis most, int descriptor) {
  {
    const std::scoped_lock guard(mutex_);
    if (!events_.empty()) return;
    for (std::array<char, 256> bytes{}; ::read(read_end_.get(), bytes.data(), bytes.size()) > 0;) {
    }
  }
  std::array<pollfd, 2> watched{{{read_end_.get(), POLLIN, 0}, {descriptor, POLLIN, 0}}};
  ::poll(watched.data(), watched.size(), static_cast<int>(std::min<Millis>(most, INT32_MAX)));
}

}  // namespace tenwide::client
