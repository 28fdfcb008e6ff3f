#include "server/hall/pairing.hpp"

#include <algorithm>
#include <cstdlib>

namespace tenwide::hall {
namespace {

constexpr int kFirstRating = 1500;
constexpr int kFirstReach = 100;
constexpr int kReachGainedEachSecond = 50;
constexpr Millis kLongestChoosing = 8 * kSecond;

}  // namespace

int rating_of(const Peer& peer) {
  return peer.rating.value_or(kFirstRating);
}

bool within_reach(int gap, Millis waited) {
  return waited >= kLongestChoosing || gap <= kFirstReach + waited * kReachGainedEachSecond / kSecond;
}

std::optional<std::array<Peer*, 2>> next_pair(std::span<Peer* const> queued, Millis now) {
  for (; queued.size() >= 2; queued = queued.subspan(1)) {
    Peer* const first = queued.front();
    const auto gap = [&](const Peer* other) { return std::abs(rating_of(*other) - rating_of(*first)); };
    Peer* const nearest = std::ranges::min(queued.subspan(1), {}, gap);
    if (within_reach(gap(nearest), now - first->queued_at)) return std::array{first, nearest};
  }
  return std::nullopt;
}

pb::AddBot bot_for(const Peer& peer) {
  constexpr int kExpertFrom = 1400;
  constexpr int kMasterFrom = 1900;
  const int rating = rating_of(peer);
  pb::AddBot bot;
  if (rating >= kExpertFrom) bot.set_level(rating >= kMasterFrom ? pb::BOT_MASTER : pb::BOT_EXPERT);
  // 40 pieces a minute for a new player, and 10 more for each 100 points.
  bot.set_pieces_per_minute(std::clamp(40 + (rating - kFirstRating) / 10, 25, 150));
  return bot;
}

}  // namespace tenwide::hall
