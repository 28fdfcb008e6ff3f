#include "server/net/switchboard.hpp"

#include <utility>

#include "common/wire/frame.hpp"
#include "server/net/peer.hpp"

namespace tenwide::net {
namespace {

/// Each takes a millisecond or so. The sockets get a turn between slices.
constexpr std::size_t kDeadlinesInOneSlice = 128;
constexpr int kWritesInOneSlice = 128;
constexpr int kMostFaultsAtStop = 10'000;
/// Above any limit on connections that can be configured.
constexpr std::uint64_t kMostPeers = std::uint64_t{1} << 20;

}  // namespace

Switchboard::Switchboard(Loop& loop, hall::Hall& hall, Traffic& traffic, const SocketLimits& limits)
    : loop_(loop), hall_(hall), traffic_(traffic), limits_(limits), alarm_(loop, [this] { work(); }) {}

std::unique_ptr<Protocol> Switchboard::open(Channel& channel, bool read_only) {
  return std::make_unique<Peer>(*this, channel, read_only);
}

void Switchboard::send(hall::PeerId id, const hall::Frames& frames, hall::Slot slot) {
  Peer* const peer = find(id);
  if (peer == nullptr) return;
  const Peer::Turn turn =
      slot == hall::Slot::OwnBoard || id == speaker_ ? Peer::Turn::Urgent : Peer::Turn::Later;
  const Peer::Turn needed = peer->queue(frames, slot, turn);
  if (needed == Peer::Turn::Urgent) urgent_.push_back(id);
  if (needed == Peer::Turn::Later) later_.push_back(id);
}

void Switchboard::close(hall::PeerId id, std::string_view reason) {
  Peer* const peer = find(id);
  if (peer == nullptr) return;
  forget(id);
  peer->dismiss(stopped_ ? "" : reason);
}

Millis Switchboard::silent_for(hall::PeerId id) {
  Peer* const peer = find(id);
  return peer == nullptr ? 0 : peer->silent_for();
}

void Switchboard::settle() {
  if (settling_ || stopped_) return;
  settling_ = true;
  // By index: a flush can end a peer, and the hall may then send to others.
  for (std::size_t at = 0; at < urgent_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    if (Peer* const peer = find(urgent_[at])) peer->flush();
  }
  urgent_.clear();
  speaker_ = 0;
  settling_ = false;

  if (work_posted_) return;
  const std::optional<Millis> deadline = hall_.next_deadline();
  const Millis tick = deadline ? (*deadline + kTick - 1) / kTick * kTick : 0;
  const bool sooner = deadline && (!alarm_.at() || tick < *alarm_.at());
  if (!later_.empty() || (sooner && tick <= loop_.now())) {
    work_posted_ = true;
    loop_.post([this] {
      work_posted_ = false;
      work();
    });
  } else if (sooner) {
    alarm_.set(tick);
  }
}

void Switchboard::shut_down() {
  stopped_ = true;
  alarm_.cancel();
  // The hall first meets the deadlines that are due. Each is tried only once, so those that throw go here.
  const Millis now = loop_.now();
  for (int faults = 0; faults < kMostFaultsAtStop; ++faults) {
    if (loop_.attempt([&] { hall_.advance(now); })) break;
  }
  hall_.shut_down(now);
}

hall::PeerId Switchboard::enrol(Peer& peer, const Caller& caller, bool read_only) {
  if (vacant_.empty()) {
    vacant_.push_back(peers_.size());
    peers_.emplace_back();
  }
  const hall::PeerId id = ++enrolled_ * kMostPeers + vacant_.back();
  peers_[vacant_.back()] = {id, &peer};
  vacant_.pop_back();
  hall_.connected(id, {caller.address, caller.loopback && limits_.exempt_loopback, read_only}, loop_.now());
  return id;
}

bool Switchboard::deliver(hall::PeerId id, std::string_view frame) {
  if (!wire::parse(message_, frame)) return false;
  speaker_ = id;
  hall_.received(id, message_, loop_.now());
  return true;
}

void Switchboard::withdraw(hall::PeerId id) {
  if (!forget(id) || stopped_) return;
  // A hall that cannot forget a peer is the whole server's fault.
  loop_.attempt([&] { hall_.disconnected(id, loop_.now()); });
  settle();
}

bool Switchboard::forget(hall::PeerId id) {
  if (find(id) == nullptr) return false;
  peers_[id % kMostPeers] = {};
  vacant_.push_back(id % kMostPeers);
  return true;
}

Peer* Switchboard::find(hall::PeerId id) {
  const std::size_t index = id % kMostPeers;
  return index < peers_.size() && peers_[index].first == id ? peers_[index].second : nullptr;
}

void Switchboard::work() {
  if (stopped_) return;
  const Millis now = loop_.now();
  if (const std::optional<Millis> deadline = hall_.next_deadline(); deadline && *deadline <= now) {
    lateness_ = now - *deadline;
    hall_.advance(now, kDeadlinesInOneSlice);
  }
  for (int turn = 0; turn < kWritesInOneSlice && !later_.empty(); ++turn) {
    Peer* const peer = find(later_.front());
    later_.pop_front();
    if (peer != nullptr) peer->flush_in_turn();
  }
  settle();
}

}  // namespace tenwide::net
