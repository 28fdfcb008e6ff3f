#pragma once

#include <deque>
#include <map>
#include <vector>

#include "common/wire/frame.hpp"
#include "proto/protocol.pb.h"
#include "tests/bench/server/machine.hpp"

namespace tenwide::bench {

/// Reads one session's traffic, to time each action from its key to the snapshot that acknowledges it.
class AckTimer {
 public:
  explicit AckTimer(std::vector<Micros>& times) : times_(times) {}

  void key_pressed(Millis stamp, Micros now) { pressed_at_[stamp] = now; }

  void sent(std::string_view frames) {
    pb::ClientMessage message;
    while (const auto frame = sent_.next(frames)) {
      if (!wire::parse(message, *frame)) continue;
      for (const pb::Input& input : message.inputs().inputs()) {
        const auto pressed = pressed_at_.find(input.stamp_ms());
        if (input.action() != pb::ACTION_NONE && pressed != pressed_at_.end())
          waiting_.emplace_back(input.seq(), pressed->second);
      }
      if (message.has_inputs()) pressed_at_.clear();
    }
  }

  void arrived(std::string_view frames) {
    pb::ServerMessage message;
    while (const auto frame = arrived_.next(frames)) {
      if (!wire::parse(message, *frame)) continue;
      if (message.has_table()) waiting_.clear();
      for (; !waiting_.empty() && waiting_.front().first <= message.snapshot().ack(); waiting_.pop_front())
        times_.push_back(micros_now() - waiting_.front().second);
    }
  }

 private:
  std::vector<Micros>& times_;
  std::map<Millis, Micros> pressed_at_;
  std::deque<std::pair<std::uint32_t, Micros>> waiting_;
  wire::FrameDecoder sent_{wire::kMaxClientFrame};
  wire::FrameDecoder arrived_{wire::kMaxServerFrame};
};

}  // namespace tenwide::bench
