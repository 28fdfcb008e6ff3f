#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "server/hall/hall.hpp"
#include "server/net/limits.hpp"
#include "server/net/loop.hpp"
#include "server/net/protocol.hpp"
#include "server/net/traffic.hpp"

namespace tenwide::net {

class Peer;

/// Joins channels to the hall, and gives the hall its time. What the hall sends in one call leaves in one
/// write to each peer: at once for players' own boards and for answers, in slices for everything else, so
/// that a large audience never holds up a game.
class Switchboard {
 public:
  /// The hall's deadlines are met together at multiples of this, rather than with one wake-up each.
  static constexpr Millis kTick = 4;

  /// `hall` is not used before the first peer, or `settle`.
  Switchboard(Loop& loop, hall::Hall& hall, Traffic& traffic, const SocketLimits& limits);

  /// The game protocol, from after its magic.
  std::unique_ptr<Protocol> open(Channel& channel, bool read_only);

  /// For hall::Host.
  void send(hall::PeerId id, const hall::Frames& frames, hall::Slot slot);
  void close(hall::PeerId id, std::string_view reason);
  Millis silent_for(hall::PeerId id);

  /// Call it after calling the hall: sends what that produced, and arranges for its next deadline.
  void settle();
  /// Shuts the hall down, and calls it no more. A deadline that throws does not keep it from that.
  void shut_down();

  /// How far behind its deadline the hall last was.
  [[nodiscard]] Millis lateness() const { return lateness_; }

 private:
  friend class Peer;

  /// Returns the peer's id.
  hall::PeerId enrol(Peer& peer, const Caller& caller, bool read_only);
  /// Returns false if it is not a message.
  bool deliver(hall::PeerId id, std::string_view frame);
  void withdraw(hall::PeerId id);

  Peer* find(hall::PeerId id);
  bool forget(hall::PeerId id);
  void work();

  Loop& loop_;
  hall::Hall& hall_;
  Traffic& traffic_;
  SocketLimits limits_;
  Alarm alarm_;
  /// The low bits of an id are its index here.
  std::vector<std::pair<hall::PeerId, Peer*>> peers_;
  std::vector<std::size_t> vacant_;
  std::uint64_t enrolled_ = 0;
  hall::PeerId speaker_ = 0;
  std::vector<hall::PeerId> urgent_;
  std::deque<hall::PeerId> later_;
  pb::ClientMessage message_;
  Millis lateness_ = 0;
  bool settling_ = false;
  bool work_posted_ = false;
  bool stopped_ = false;
};

}  // namespace tenwide::net
