#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "server/gateway/name_policy.hpp"
#include "server/hall/hall.hpp"
#include "server/net/limits.hpp"
#include "server/net/loop.hpp"
#include "server/net/protocol.hpp"
#include "server/net/traffic.hpp"

namespace tenwide::gateway {

class GameProtocol;

/// Joins channels to the hall, and gives the hall its time. What the hall sends in one call leaves in one
/// write to each peer: at once for players' own boards and for answers, in slices for everything else, so
/// that a large audience never holds up a game.
class HallBridge {
 public:
  /// The hall's deadlines are met together at multiples of this, rather than with one wake-up each.
  static constexpr Millis kTick = 4;

  /// `hall` is not used before the first peer, or `flush`.
  HallBridge(net::Loop& loop, hall::Hall& hall, net::Traffic& traffic, const net::SocketLimits& limits,
             NamePolicy names = {});

  /// A peer that is connected already keeps the verdict on its name.
  void configure(const net::SocketLimits& limits, NamePolicy names);

  /// The game protocol, from after its magic.
  std::unique_ptr<net::Protocol> open(net::Channel& channel, const Caller& caller);
  [[nodiscard]] const NamePolicy& names() const { return names_; }

  /// For hall::Host.
  void send(hall::PeerId id, const hall::Frames& frames, hall::Slot slot);
  void close(hall::PeerId id, std::string_view reason);
  Millis silent_for(hall::PeerId id);
  bool is_behind(hall::PeerId id);

  /// Call it after calling the hall: sends what that produced, and arranges for its next deadline.
  void flush();
  /// Shuts the hall down, and calls it no more. A deadline that throws does not keep it from that.
  void shut_down();

  /// For a refusal that the hall never sees.
  void count_refusal(pb::Refusal::Code code) { ++refusals_[code]; }
  [[nodiscard]] const std::map<pb::Refusal::Code, std::uint64_t>& refusals() const { return refusals_; }

 private:
  friend class GameProtocol;

  /// Returns the peer's id.
  hall::PeerId add_peer(GameProtocol& peer, hall::Origin origin);
  /// Returns false if it is not a message.
  bool deliver(hall::PeerId id, std::string_view frame);
  void remove_peer(hall::PeerId id);

  GameProtocol* find(hall::PeerId id);
  bool forget(hall::PeerId id);
  void work();

  net::Loop& loop_;
  hall::Hall& hall_;
  net::Traffic& traffic_;
  net::SocketLimits limits_;
  NamePolicy names_;
  Timer timer_;
  /// The low bits of an id are its index here.
  std::vector<std::pair<hall::PeerId, GameProtocol*>> peers_;
  std::vector<std::size_t> free_slots_;
  std::uint64_t peers_added_ = 0;
  /// Whose message the hall is handling. Its answers are urgent.
  hall::PeerId sender_ = 0;
  std::vector<hall::PeerId> urgent_queue_;
  std::deque<hall::PeerId> normal_queue_;
  pb::ClientMessage message_;
  std::map<pb::Refusal::Code, std::uint64_t> refusals_;
  bool flushing_ = false;
  bool work_posted_ = false;
  bool stopped_ = false;
};

}  // namespace tenwide::gateway
