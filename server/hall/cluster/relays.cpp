#include "server/hall/cluster/relays.hpp"

#include <algorithm>
#include <array>

#include "server/hall/handshake.hpp"

namespace tenwide::hall {
namespace {

/// These start or end an activity, or else only need the store. The rest go to the host, and so keep their
/// order.
bool is_served_by_entry(const pb::ClientMessage& message) {
  using M = pb::ClientMessage;
  constexpr std::array kKinds{M::KIND_NOT_SET, M::kHello,      M::kPlay,     M::kResume,
                              M::kWatch,       M::kCreateRoom, M::kJoinRoom, M::kQuickMatch,
                              M::kLeave,       M::kTop,        M::kReplay,   M::kProfile,
                              M::kBest,        M::kCode,       M::kReport,   M::kModerate};
  return std::ranges::count(kKinds, message.kind_case()) > 0;
}

std::uint64_t channel_of(const Peer& peer) {
  return peer.is<state::Relayed>() ? std::get<state::Relayed>(peer.state).channel : 0;
}

}  // namespace

store::NodeId Relays::host_of(const Peer& peer) const {
  return peer.is<state::Relayed>() ? channels_.at(channel_of(peer)).node.id : 0;
}

Peer* Relays::peer_on(std::uint64_t channel) const {
  const auto found = channels_.find(channel);
  const bool current = found != channels_.end() && found->second.state == Relay::State::Current;
  return current ? hall_.context.find_peer(found->second.peer) : nullptr;
}

std::optional<store::NodeAddress> Relays::last_host_of(const std::string& key) const {
  const auto found = last_hosts_.find(key);
  return found == last_hosts_.end() ? std::nullopt : std::optional(found->second.node);
}

void Relays::forget_old_hosts() {
  std::erase_if(last_hosts_, [&](const auto& entry) { return entry.second.until <= hall_.context.now; });
}

void Relays::begin(Peer& peer, const store::NodeAddress& node, const pb::ToHost::Begin& request, bool quietly,
                   std::function<void()> done) {
  const std::uint64_t id = host_of(peer) == node.id ? channel_of(peer) : open(peer, node);
  channels_.at(id).quiet = quietly;
  channels_.at(id).done = std::move(done);
  pb::ToHost message;
  *message.mutable_begin() = request;
  send(id, message);
}

std::uint64_t Relays::open(const Peer& peer, const store::NodeAddress& node) {
  const std::uint64_t id = ++hall_.context.last_request_id;
  channels_[id] = {.peer = peer.id, .node = node};
  by_peer_.emplace(peer.id, id);
  pb::ToHost message;
  pb::ToHost::Open& open = *message.mutable_open();
  *open.mutable_connection() = hall_.guest_host.connection_of(peer.id);
  *open.mutable_hello() = traits_of(peer);
  if (peer.name) open.mutable_hello()->set_name(peer.name->shown);
  open.set_address(peer.origin.address);
  open.mutable_ip()->assign(peer.origin.ip.begin(), peer.origin.ip.end());
  if (peer.rating) open.set_rating(*peer.rating);
  open.set_chatted_motd(peer.chatted_motd);
  open.set_connected_for_ms(hall_.context.now - peer.connected_at);
  send(id, message);
  return id;
}

bool Relays::forward(Peer& peer, const pb::ClientMessage& message) {
  if (!peer.is<state::Relayed>() || is_served_by_entry(message)) return false;
  // Here too, since each new guest starts with a whole allowance.
  if (message.has_say()) charge_for_chat(hall_.context, peer);
  pb::ToHost forwarded;
  *forwarded.mutable_message() = message;
  send(channel_of(peer), forwarded);
  return true;
}

void Relays::end(Peer& peer, std::function<void()> done) {
  const std::uint64_t id = channel_of(peer);
  peer.state = state::Idle{};
  channels_.at(id).done = std::move(done);
  close(id, true);
}

void Relays::disconnect(Peer& peer, bool leaves) {
  if (peer.is<state::Relayed>() && peer.name && !leaves) {
    last_hosts_[peer.name->key] = {channels_.at(channel_of(peer)).node,
                                   hall_.context.now + hall_.context.limits.resume_seconds * kSecond};
  }
  if (peer.is<state::Relayed>()) peer.state = state::Idle{};
  for (auto next = by_peer_.lower_bound({peer.id, 0}); next != by_peer_.end() && next->first == peer.id;) {
    if (channels_.at(next->second).state != Relay::State::Closing) close(next->second, leaves);
    channels_.erase(next->second);
    next = by_peer_.erase(next);
  }
}

void Relays::send(std::uint64_t id, pb::ToHost& message) const {
  message.set_id(id);
  hall_.host.send_to_host(channels_.at(id).node, message);
}

void Relays::close(std::uint64_t id, bool leaves) {
  channels_.at(id).state = Relay::State::Closing;
  pb::ToHost message;
  message.mutable_close()->set_leave(leaves);
  send(id, message);
}

void Relays::deliver(PeerId peer, const pb::ToEntry::Frames& frames) const {
  const Slot slot = frames.slot() < kSlots ? static_cast<Slot>(frames.slot()) : Slot::MustArrive;
  hall_.context.host.send(peer, std::make_shared<const std::string>(frames.frames()), slot);
}

void Relays::from_host(const pb::ToEntry& message) {
  const auto found = channels_.find(message.id());
  if (found == channels_.end()) return;
  Relay& channel = found->second;
  if (message.has_verdict()) return take_verdict(message.id(), message.verdict().accepted());
  if (message.has_closed()) return closed(message.id(), message.closed());
  if (!message.has_frames()) return;
  if (channel.state == Relay::State::Tried) return channel.held.push_back(message.frames());
  if (!channel.quiet) deliver(channel.peer, message.frames());
}

void Relays::take_verdict(std::uint64_t id, bool accepted) {
  Relay& channel = channels_.at(id);
  Peer& peer = hall_.context.peers.at(channel.peer);
  if (channel.state == Relay::State::Closing) return;
  if (channel.state == Relay::State::Tried && accepted) {
    if (peer.is<state::Relayed>()) return end(peer, [this, id] { make_current(id); });
    hall_.activities.leave(peer);
    return make_current(id);
  }
  if (channel.state == Relay::State::Tried) {
    for (const pb::ToEntry::Frames& frames : std::exchange(channel.held, {})) {
      if (!channel.quiet) deliver(peer.id, frames);
    }
    close(id, true);
  }
  if (const auto done = std::exchange(channel.done, nullptr)) done();
}

void Relays::make_current(std::uint64_t id) {
  const auto found = channels_.find(id);
  if (found == channels_.end()) return;
  Relay& channel = found->second;
  channel.state = Relay::State::Current;
  channel.quiet = false;
  hall_.context.peers.at(channel.peer).state = state::Relayed{id};
  for (const pb::ToEntry::Frames& frames : std::exchange(channel.held, {})) deliver(channel.peer, frames);
  std::exchange(channel.done, nullptr)();
}

void Relays::closed(std::uint64_t id, const pb::ToEntry::Closed& how) {
  const Relay channel = std::move(channels_.extract(id).mapped());
  by_peer_.erase({channel.peer, id});
  Peer& peer = hall_.context.peers.at(channel.peer);
  if (channel_of(peer) == id) peer.state = state::Idle{};
  if (channel.quiet || (channel.state == Relay::State::Closing && !how.has_reason())) {
    peer.chatted_motd = peer.chatted_motd || how.chatted_motd();
    if (how.has_rating()) peer.rating = how.rating();
    for (const std::string& game_id : how.game_ids()) hall_.results.tell_of(peer, game_id);
    if (channel.done) channel.done();
  } else if (how.has_reason()) {
    // The host has sent the refusal.
    for (const pb::ToEntry::Frames& frames : channel.held) deliver(channel.peer, frames);
    hall_.activities.forget(peer);
    hall_.context.host.close(channel.peer, how.reason());
  } else {
    hall_.activities.kick(peer, node_unreachable());
  }
}

void Relays::lost(store::NodeId node) {
  std::erase_if(last_hosts_, [&](const auto& entry) { return entry.second.node.id == node; });
  std::vector<std::uint64_t> ids;
  for (const auto& [id, channel] : channels_) {
    if (channel.node.id == node) ids.push_back(id);
  }
  for (const std::uint64_t id : ids) {
    if (channels_.contains(id)) closed(id, {});
  }
}

void Relays::report_conditions() {
  for (auto& [id, channel] : channels_) {
    if (channel.state != Relay::State::Current) continue;
    pb::ToHost message;
    pb::ToHost::Condition& condition = *message.mutable_condition();
    // Bytes that have only just been sent are unacknowledged too, so a host counts silence only from a second
    // on.
    if (const Millis silence = hall_.context.host.silent_for(channel.peer); silence >= kSecond)
      condition.set_silent_ms(silence);
    condition.set_behind(hall_.context.host.is_behind(channel.peer));
    const bool troubled = condition.silent_ms() > 0 || condition.behind();
    if (std::exchange(channel.troubled, troubled) || troubled) send(id, message);
  }
}

}  // namespace tenwide::hall
