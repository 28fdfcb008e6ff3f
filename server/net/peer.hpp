#pragma once

#include <cstdint>

#include "common/wire/frame.hpp"
#include "server/net/outbox.hpp"
#include "server/net/protocol.hpp"
#include "server/net/switchboard.hpp"

namespace tenwide::net {

/// The game protocol on one channel: frames in to the hall, and its outbox out. The hall hears of a peer
/// only with its first whole frame.
class Peer final : public Protocol {
 public:
  /// In which of the switchboard's lines a peer waits to be flushed.
  enum class Turn : std::uint8_t { None, Later, Urgent };

  Peer(Switchboard& switchboard, Channel& channel, bool read_only);

  void received(std::string_view bytes) override;
  void drained() override { flush(); }
  void refuse(pb::Refusal::Code code, std::string_view text) override;
  [[nodiscard]] std::size_t held_back() const override { return outbox_.bytes(); }
  void ended() override;

  /// Safe inside a call to the hall. Returns the line that the peer must now be put in.
  Turn queue(const hall::Frames& frames, hall::Slot slot, Turn wanted);
  /// Sends what waits, and finishes the channel. Safe inside a call to the hall.
  void dismiss(std::string_view reason);
  [[nodiscard]] Millis silent_for() { return channel_.silent_for(); }
  void flush();
  /// On reaching the front of the Later line.
  void flush_in_turn();

 private:
  Switchboard& switchboard_;
  Channel& channel_;
  Outbox outbox_;
  hall::PeerId id_ = 0;
  bool read_only_;
  bool urgent_ = false;
  bool later_ = false;
  bool overflowed_ = false;
  bool dismissed_ = false;
  wire::FrameDecoder decoder_{wire::kMaxClientFrame};
};

}  // namespace tenwide::net
