#include "server/gateway/hall_bridge.hpp"

#include <utility>

#include "common/wire/frame.hpp"
#include "server/gateway/game_protocol.hpp"

namespace tenwide::gateway {
namespace {

/// Each takes a millisecond or so. The sockets are served between slices.
constexpr std::size_t kDeadlinesInOneSlice = 128;
constexpr int kWritesInOneSlice = 128;
constexpr int kMostFaultsAtStop = 10'000;
/// Above any limit on connections that can be configured.
constexpr std::uint64_t kMostPeers = std::uint64_t{1} << 20;

}  // namespace

HallBridge::HallBridge(net::Loop& loop, hall::Hall& hall, net::Traffic& traffic,
                       const net::SocketLimits& limits, NamePolicy names)
    : loop_(loop),
      hall_(hall),
      traffic_(traffic),
      limits_(limits),
      names_(std::move(names)),
      timer_(loop.timers(), [this] { work(); }) {}

void HallBridge::configure(const net::SocketLimits& limits, NamePolicy names) {
  limits_ = limits;
  names_ = std::move(names);
}

std::unique_ptr<net::Protocol> HallBridge::open(net::Channel& channel, const Caller& caller) {
  return std::make_unique<GameProtocol>(
      *this, channel,
      hall::Origin{.address = caller.remote.address,
                   .loopback = caller.trusted_remote().loopback && limits_.exempt_loopback,
                   .name_refusal = names_.refusal_for(caller),
                   .ip = caller.remote.ip});
}

void HallBridge::send(hall::PeerId id, const hall::Frames& frames, hall::Slot slot) {
  GameProtocol* const peer = find(id);
  if (peer == nullptr) return;
  const GameProtocol::Priority priority = slot == hall::Slot::OwnBoard || id == sender_
                                              ? GameProtocol::Priority::Urgent
                                              : GameProtocol::Priority::Normal;
  const GameProtocol::Priority needed = peer->queue(frames, slot, priority);
  if (needed == GameProtocol::Priority::Urgent) urgent_queue_.push_back(id);
  if (needed == GameProtocol::Priority::Normal) normal_queue_.push_back(id);
}

void HallBridge::close(hall::PeerId id, std::string_view reason) {
  GameProtocol* const peer = find(id);
  if (peer == nullptr) return;
  forget(id);
  peer->close(stopped_ ? "" : reason);
}

Millis HallBridge::silent_for(hall::PeerId id) {
  GameProtocol* const peer = find(id);
  return peer == nullptr ? 0 : peer->silent_for();
}

bool HallBridge::is_behind(hall::PeerId id) {
  const GameProtocol* const peer = find(id);
  return peer != nullptr && peer->is_behind();
}

void HallBridge::flush() {
  if (flushing_ || stopped_) return;
  flushing_ = true;
  // By index: a flush can end a peer, and the hall may then send to others.
  for (std::size_t at = 0; at < urgent_queue_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    if (GameProtocol* const peer = find(urgent_queue_[at])) peer->flush();
  }
  urgent_queue_.clear();
  sender_ = 0;
  flushing_ = false;

  if (work_posted_) return;
  const std::optional<Millis> deadline = hall_.next_deadline();
  const Millis tick = deadline ? (*deadline + kTick - 1) / kTick * kTick : 0;
  const bool sooner = deadline && (!timer_.time() || tick < *timer_.time());
  if (!normal_queue_.empty() || (sooner && tick <= loop_.now())) {
    work_posted_ = true;
    loop_.post([this] {
      work_posted_ = false;
      work();
    });
  } else if (sooner) {
    timer_.set(tick);
  }
}

void HallBridge::shut_down() {
  stopped_ = true;
  timer_.cancel();
  // Hall::shut_down first fires the timers that are due. Firing them here keeps one that throws from stopping
  // it.
  const Millis now = loop_.now();
  for (int faults = 0; faults < kMostFaultsAtStop; ++faults) {
    if (loop_.attempt([&] { hall_.advance(now); })) break;
  }
  hall_.shut_down(now);
}

hall::PeerId HallBridge::add_peer(GameProtocol& peer, hall::Origin origin) {
  if (free_slots_.empty()) {
    free_slots_.push_back(peers_.size());
    peers_.emplace_back();
  }
  const hall::PeerId id = ++peers_added_ * kMostPeers + free_slots_.back();
  peers_[free_slots_.back()] = {id, &peer};
  free_slots_.pop_back();
  hall_.connected(id, std::move(origin), loop_.now());
  return id;
}

bool HallBridge::deliver(hall::PeerId id, std::string_view frame) {
  if (!wire::parse(message_, frame)) return false;
  sender_ = id;
  hall_.received(id, message_, loop_.now());
  return true;
}

void HallBridge::remove_peer(hall::PeerId id) {
  if (!forget(id) || stopped_) return;
  // An exception here leaves the hall inconsistent, so it stops the server and not just this connection.
  loop_.attempt([&] { hall_.disconnected(id, loop_.now()); });
  flush();
}

bool HallBridge::forget(hall::PeerId id) {
  if (find(id) == nullptr) return false;
  peers_[id % kMostPeers] = {};
  free_slots_.push_back(id % kMostPeers);
  return true;
}

GameProtocol* HallBridge::find(hall::PeerId id) {
  const std::size_t index = id % kMostPeers;
  return index < peers_.size() && peers_[index].first == id ? peers_[index].second : nullptr;
}

void HallBridge::work() {
  if (stopped_) return;
  const Millis now = loop_.now();
  if (const std::optional<Millis> deadline = hall_.next_deadline(); deadline && *deadline <= now) {
    hall_.advance(now, kDeadlinesInOneSlice);
  }
  for (int count = 0; count < kWritesInOneSlice && !normal_queue_.empty(); ++count) {
    GameProtocol* const peer = find(normal_queue_.front());
    normal_queue_.pop_front();
    if (peer != nullptr) peer->flush_normal();
  }
  flush();
}

}  // namespace tenwide::gateway
