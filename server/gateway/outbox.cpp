#include "server/gateway/outbox.hpp"

#include <algorithm>
#include <iterator>

namespace tenwide::gateway {

void Outbox::push(hall::Frames frames, hall::Slot slot) {
  if (slot != hall::Slot::MustArrive) {
    const auto older = std::ranges::find(entries_.rbegin(), entries_.rend(), slot, &Entry::slot);
    if (older != entries_.rend()) {
      bytes_ -= older->frames->size();
      total_ -= older->frames->size();
      entries_.erase(std::next(older).base());
    }
  }
  bytes_ += frames->size();
  total_ += frames->size();
  entries_.push_back({std::move(frames), slot});
}

hall::Frames Outbox::take_all() {
  hall::Frames all;
  if (entries_.size() == 1) {
    all = std::move(entries_.front().frames);
  } else {
    std::string joined;
    joined.reserve(bytes_);
    for (const Entry& entry : entries_) joined += *entry.frames;
    all = std::make_shared<const std::string>(std::move(joined));
  }
  clear();
  return all;
}

void Outbox::clear() {
  constexpr std::size_t kKeptCapacity = 8;
  entries_.clear();
  if (entries_.capacity() > kKeptCapacity) entries_.shrink_to_fit();
  total_ -= bytes_;
  bytes_ = 0;
}

}  // namespace tenwide::gateway
