// A peer's way from its connection to its Welcome, and the end of one that has gone quiet.
#include <utility>

#include "server/hall/hall_impl.hpp"
#include "server/hall/rights.hpp"
#include "server/hall/welcome.hpp"

namespace tenwide::hall {
namespace {

constexpr std::size_t kMostEarlyMessages = 16;
constexpr Millis kSweepInterval = 5 * kSecond;

}  // namespace

void Hall::Impl::add_peer(PeerId id, Origin origin) {
  context.peers[id] = {
      .id = id, .origin = std::move(origin), .connected_at = context.now, .heard_at = context.now};
  sweep_timer_.set_if_idle(context.now + kSweepInterval);
}

void Hall::Impl::shake_hands(Peer& peer, const pb::ClientMessage& message) {
  if (auto* const claiming = std::get_if<state::Claiming>(&peer.state)) {
    if (claiming->early.size() == kMostEarlyMessages)
      refuse_and_close(pb::Refusal::OUT_OF_TURN, "wait for the welcome");
    return claiming->early.push_back(message);
  }
  if (!message.has_hello()) refuse_and_close(pb::Refusal::OUT_OF_TURN, "the first message must be a hello");
  handshake_.greet(peer, message.hello());
  if (peer.welcomed()) welcome(peer);
}

void Hall::Impl::admit(const store::Claimed& claimed) {
  const auto claim = handshake_.take_answer(claimed);
  Peer* const peer = claim ? context.find_peer(claim->peer) : nullptr;
  if (peer == nullptr) return;
  const auto early = std::move(std::get<state::Claiming>(peer->state).early);
  try {
    handshake_.admit(*peer, *claim, claimed);
  } catch (const Refused& refused) {
    return send_refusal(*peer, {peer->id, pb::ClientMessage::kHello}, refused);
  }
  welcome(*peer, claimed);
  const PeerId id = peer->id;
  for (const pb::ClientMessage& message : early) receive(id, message);
}

void Hall::Impl::welcome(Peer& peer, const store::Claimed& claimed) {
  peer.told_rights = rights_of(context, peer);
  const auto place = peer.name ? activities.resumable(peer.name->key) : std::nullopt;
  context.send(peer.id, welcome_for(context, peer, claimed, place ? place : claimed.place.resumable));
  announcer.tell_drain(peer);
}

void Hall::Impl::sweep() {
  const Millis idle_since = context.now - context.limits.idle_seconds * kSecond;
  activities.kick_if(
      [&](const Peer& peer) { return !peer.guest && peer.heard_at <= idle_since; },
      fatal(pb::Refusal::TIMED_OUT,
            "nothing was sent for " + std::to_string(context.limits.idle_seconds) + " seconds"));
  if (!context.community.mutes.empty()) announcer.tell_rights();
  handshake_.sweep();
  if (!context.peers.empty()) sweep_timer_.set(context.now + kSweepInterval);
}

}  // namespace tenwide::hall
