#include "server/net/peer.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/wire/refusal.hpp"

namespace tenwide::net {

Peer::Peer(Switchboard& switchboard, Channel& channel, bool read_only)
    : switchboard_(switchboard),
      channel_(channel),
      outbox_(switchboard.traffic_.queued_bytes),
      read_only_(read_only) {}

void Peer::received(std::string_view bytes) {
  while (!dismissed_) {
    const std::optional<std::string_view> frame = decoder_.next(bytes);
    if (!frame) break;
    if (id_ == 0) {
      channel_.established();
      id_ = switchboard_.enrol(*this, channel_.caller(), read_only_);
    }
    if (!switchboard_.deliver(id_, *frame)) refuse(pb::Refusal::MALFORMED, "a frame is not a ClientMessage");
  }
  if (decoder_.too_large()) {
    refuse(pb::Refusal::FRAME_TOO_LARGE,
           fmt::format("a frame is larger than the limit of {} bytes", wire::kMaxClientFrame));
  }
  switchboard_.settle();
}

void Peer::refuse(pb::Refusal::Code code, std::string_view text) {
  if (dismissed_) return;
  outbox_.push(std::make_shared<const std::string>(wire::frame_of(wire::fatal_refusal(code, text))),
               hall::Slot::MustArrive);
  dismiss(code == pb::Refusal::SHUTTING_DOWN ? "" : text);
  switchboard_.withdraw(id_);
}

void Peer::ended() {
  dismissed_ = true;
  outbox_.clear();
  switchboard_.withdraw(id_);
}

Peer::Turn Peer::queue(const hall::Frames& frames, hall::Slot slot, Turn wanted) {
  if (overflowed_) return Turn::None;
  if (outbox_.bytes() + channel_.backlog() > switchboard_.limits_.queued_output_bytes()) {
    overflowed_ = true;
    outbox_.clear();
    return Turn::Urgent;
  }
  outbox_.push(frames, slot);
  // With a backlog, `drained` will flush.
  if (channel_.backlog() > 0) {
    channel_.held_back_more();
    return Turn::None;
  }
  if (urgent_) return Turn::None;
  return std::exchange(wanted == Turn::Urgent ? urgent_ : later_, true) ? Turn::None : wanted;
}

void Peer::dismiss(std::string_view reason) {
  dismissed_ = true;
  guarded(channel_, [&] {
    if (!outbox_.empty()) channel_.write(*outbox_.take_all());
    channel_.finish(reason);
  });
}

void Peer::flush() {
  urgent_ = false;
  guarded(channel_, [this] {
    if (overflowed_) return refuse(pb::Refusal::TOO_SLOW, "the connection is not reading what it is sent");
    if (!outbox_.empty() && channel_.backlog() == 0) channel_.write(*outbox_.take_all());
  });
}

void Peer::flush_in_turn() {
  later_ = false;
  flush();
}

}  // namespace tenwide::net
