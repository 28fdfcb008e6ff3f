#include "server/gateway/game_protocol.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/wire/refusal.hpp"
#include "server/gateway/refusal.hpp"

namespace tenwide::gateway {

GameProtocol::GameProtocol(HallBridge& bridge, net::Channel& channel, hall::Origin origin)
    : bridge_(bridge), channel_(channel), outbox_(bridge.traffic_.queued_bytes), origin_(std::move(origin)) {}

void GameProtocol::received(std::string_view bytes) {
  while (!closed_) {
    const std::optional<std::string_view> frame = decoder_.next(bytes);
    if (!frame) break;
    if (id_ == 0) {
      channel_.established();
      id_ = bridge_.add_peer(*this, std::move(origin_));
    }
    if (!bridge_.deliver(id_, *frame)) refuse(pb::Refusal::MALFORMED, "a frame is not a ClientMessage");
  }
  if (decoder_.too_large()) {
    refuse(pb::Refusal::FRAME_TOO_LARGE,
           fmt::format("a frame is larger than the limit of {} bytes", wire::kMaxClientFrame));
  }
  bridge_.flush();
}

void GameProtocol::reject(const net::Rejection& rejection) {
  refuse(refusal_code(rejection.reason), rejection.text);
}

void GameProtocol::refuse(pb::Refusal::Code code, std::string_view text) {
  if (closed_) return;
  bridge_.count_refusal(code);
  outbox_.push(std::make_shared<const std::string>(wire::frame_of(wire::fatal_refusal(code, text))),
               hall::Slot::MustArrive);
  close(code == pb::Refusal::SHUTTING_DOWN ? "" : text);
  bridge_.remove_peer(id_);
}

void GameProtocol::ended() {
  closed_ = true;
  outbox_.clear();
  bridge_.remove_peer(id_);
}

GameProtocol::Priority GameProtocol::queue(const hall::Frames& frames, hall::Slot slot, Priority wanted) {
  if (overflowed_) return Priority::None;
  if (outbox_.bytes() + channel_.backlog() > bridge_.limits_.queued_output_bytes()) {
    overflowed_ = true;
    outbox_.clear();
    return Priority::Urgent;
  }
  outbox_.push(frames, slot);
  // With a backlog, `drained` will flush.
  if (channel_.backlog() > 0) {
    channel_.held_back_more();
    return Priority::None;
  }
  if (in_urgent_queue_) return Priority::None;
  return std::exchange(wanted == Priority::Urgent ? in_urgent_queue_ : in_normal_queue_, true)
             ? Priority::None
             : wanted;
}

void GameProtocol::close(std::string_view reason) {
  closed_ = true;
  net::guarded(channel_, [&] {
    if (!outbox_.empty()) channel_.write(*outbox_.take_all());
    channel_.finish(reason);
  });
}

void GameProtocol::flush() {
  in_urgent_queue_ = false;
  net::guarded(channel_, [this] {
    if (overflowed_) return refuse(pb::Refusal::TOO_SLOW, "the connection is not reading what it is sent");
    if (!outbox_.empty() && channel_.backlog() == 0) channel_.write(*outbox_.take_all());
  });
}

void GameProtocol::flush_normal() {
  in_normal_queue_ = false;
  flush();
}

}  // namespace tenwide::gateway
