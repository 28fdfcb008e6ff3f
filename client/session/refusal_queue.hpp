#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>

#include "common/wire/refusal.hpp"

namespace tenwide::client {

/// The session made this refusal, of no request, because a moderator closed its room.
inline bool room_was_closed(const pb::Refusal& refusal) {
  return refusal.code() == pb::Refusal::NO_SUCH_ROOM && refusal.request() == 0;
}

/// The refusals that the player has not been told of yet. It keeps only the latest few.
class RefusalQueue {
 public:
  void add(pb::Refusal refusal) {
    if (refusals_.size() == kMost) refusals_.pop_front();
    refusals_.push_back(std::move(refusal));
  }
  /// A refusal that the client makes by itself.
  void add(pb::ClientMessage::KindCase request, pb::Refusal::Code code, std::string_view text) {
    add(wire::refusal_of(request, code, text).refusal());
  }

  std::optional<pb::Refusal> take_oldest() {
    if (refusals_.empty()) return std::nullopt;
    pb::Refusal oldest = std::move(refusals_.front());
    refusals_.pop_front();
    return oldest;
  }

 private:
  static constexpr std::size_t kMost = 32;

  std::deque<pb::Refusal> refusals_;
};

}  // namespace tenwide::client
