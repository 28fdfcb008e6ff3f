#pragma once

#include <cstdint>

#include "common/wire/frame.hpp"
#include "server/gateway/hall_bridge.hpp"
#include "server/gateway/outbox.hpp"
#include "server/net/protocol.hpp"

namespace tenwide::gateway {

/// The game protocol on one channel: frames in to the hall, and its outbox out. The hall hears of a peer
/// only with its first whole frame.
class GameProtocol final : public net::Protocol {
 public:
  /// In which of the bridge's two queues a peer waits to be flushed.
  enum class Priority : std::uint8_t { None, Normal, Urgent };

  GameProtocol(HallBridge& bridge, net::Channel& channel, hall::Origin origin);

  void received(std::string_view bytes) override;
  void drained() override { flush(); }
  void reject(const net::Rejection& rejection) override;
  [[nodiscard]] std::size_t held_back() const override { return outbox_.bytes(); }
  void ended() override;

  /// Safe inside a call to the hall. Returns the queue that the bridge must now add this peer to.
  Priority queue(const hall::Frames& frames, hall::Slot slot, Priority wanted);
  /// Sends what waits, and finishes the channel. Safe inside a call to the hall.
  void close(std::string_view reason);
  [[nodiscard]] Millis silent_for() { return channel_.silent_for(); }
  [[nodiscard]] bool is_behind() const { return channel_.backlog() > 0 && !outbox_.empty(); }
  void flush();
  /// As `flush`, for a peer that has just left the Normal queue.
  void flush_normal();

 private:
  void refuse(pb::Refusal::Code code, std::string_view text);

  HallBridge& bridge_;
  net::Channel& channel_;
  Outbox outbox_;
  hall::PeerId id_ = 0;
  hall::Origin origin_;  ///< Until the hall takes it.
  bool in_urgent_queue_ = false;
  bool in_normal_queue_ = false;
  bool overflowed_ = false;
  bool closed_ = false;
  wire::FrameDecoder decoder_{wire::kMaxClientFrame};
};

}  // namespace tenwide::gateway
