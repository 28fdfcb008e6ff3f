#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <string>

#include "server/hall/host.hpp"

namespace tenwide::gateway {

/// The frames that wait for one peer, in order. Newer frames in a slot replace the older ones.
class Outbox {
 public:
  /// `total` counts the bytes in all outboxes.
  explicit Outbox(std::size_t& total) : total_(total) {}
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { total_ -= bytes_; }

  void push(hall::Frames frames, hall::Slot slot);
  /// Empties it. Frames that waited alone are returned as they are, with no copy.
  hall::Frames take_all();
  void clear();

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    hall::Frames frames;
    hall::Slot slot;
  };

  std::size_t& total_;
  /// Nearly always one, which is then kept in place.
  boost::container::small_vector<Entry, 1> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace tenwide::gateway
