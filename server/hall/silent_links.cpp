#include "server/hall/silent_links.hpp"

#include <algorithm>

namespace tenwide::hall {
namespace {

constexpr Millis kCheckInterval = 250;
/// Silence shows only in bytes that go unacknowledged. Gravity sends some this often, and a probe fills any
/// gap.
constexpr Millis kLongestGap = 1000;
constexpr Millis kSuspectAfter = kLongestGap + kCheckInterval;
/// More than one, so that bytes just sent, as after a stall of the server, have time to be acknowledged.
constexpr int kChecksToConfirm = 4;

bool needs_live_link(const Peer& peer) {
  return peer.is<state::Queued>() || (peer.seat && peer.table->pausable() && !peer.table->paused());
}

}  // namespace

SilentLinks::SilentLinks(Context& context, Activities& activities)
    : context_(context), activities_(activities), timer_(context.timers, [this] { check_all(); }) {}

void SilentLinks::start() {
  timer_.set_if_idle(context_.now + kCheckInterval);
}

void SilentLinks::check_all() {
  for (auto next = context_.peers.begin(); next != context_.peers.end();) {
    Peer& peer = (next++)->second;
    if (!needs_live_link(peer)) continue;
    start();
    check(peer);
  }
}

void SilentLinks::check(Peer& peer) {
  const Millis quiet = context_.now - peer.heard_at;
  const bool silent = quiet >= kSuspectAfter && context_.host.silent_for(peer.id) >= kSuspectAfter;
  peer.silent_checks = silent ? peer.silent_checks + 1 : 0;
  if (peer.silent_checks == kChecksToConfirm) {
    return activities_.kick(peer, pb::Refusal::TIMED_OUT, "the link was silent for two seconds");
  }
  if (std::min(quiet, context_.now - peer.probed_at) > kLongestGap) {
    peer.probed_at = context_.now;
    context_.send(peer.id, pb::ServerMessage());
  }
}

}  // namespace tenwide::hall
