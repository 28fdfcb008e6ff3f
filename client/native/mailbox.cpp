#include "client/native/mailbox.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

namespace tenwide::client {

Mailbox::Mailbox() {
  if (::pipe(bell_.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  for (const int end : bell_) {
    ::fcntl(end, F_SETFD, FD_CLOEXEC);
    ::fcntl(end, F_SETFL, O_NONBLOCK);
  }
}

Mailbox::~Mailbox() {
  for (const int end : bell_) ::close(end);
}

std::uint64_t Mailbox::next_link() {
  const std::scoped_lock guard(mutex_);
  events_.clear();
  return ++link_;
}

void Mailbox::post(std::uint64_t link, LinkEvent event) {
  const std::scoped_lock guard(mutex_);
  if (link != link_) return;
  events_.push_back(std::move(event));
  // A pipe that is too full to write to is ringing already.
  if (events_.size() == 1) std::ignore = ::write(bell_[1], "", 1);
}

bool Mailbox::full() const {
  constexpr std::size_t kMostEvents = 512;
  const std::scoped_lock guard(mutex_);
  return events_.size() >= kMostEvents;
}

std::optional<LinkEvent> Mailbox::take() {
  const std::scoped_lock guard(mutex_);
  if (events_.empty()) return std::nullopt;
  LinkEvent event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void Mailbox::wait(Millis most, int descriptor) {
  {
    const std::scoped_lock guard(mutex_);
    if (!events_.empty()) return;
    for (std::array<char, 256> rings{}; ::read(bell_[0], rings.data(), rings.size()) > 0;) {
    }
  }
  std::array<pollfd, 2> watched{{{bell_[0], POLLIN, 0}, {descriptor, POLLIN, 0}}};
  ::poll(watched.data(), watched.size(), static_cast<int>(std::min<Millis>(most, INT32_MAX)));
}

}  // namespace tenwide::client
