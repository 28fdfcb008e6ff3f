#include "server/hall/cluster/cluster_node.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/wire/refusal.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/values.hpp"
#include "server/hall/cluster/handover.hpp"
#include "server/hall/cluster/listing.hpp"
#include "server/hall/pairing.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kHeartbeatInterval = 200;
/// A listing takes time for each game, so it is made once in as many milliseconds as there are games, up to
/// this.
constexpr Millis kLongestListingInterval = 4 * kSecond;
constexpr Millis kPlaceSweepInterval = 5 * kSecond;
/// A node clears away after others only once it has reached the database for this long, with no longer break
/// than that. After an outage they may be about to come back.
constexpr Millis kSteadyTime = 15 * kSecond;
constexpr Millis kLongestBreak = 2 * kSecond;

bool others_serve(const Directory& directory) {
  return std::ranges::any_of(directory.others(),
                             [](const auto& entry) { return !entry.second.status.draining(); });
}

}  // namespace

ClusterNode::ClusterNode(HallParts hall) : hall_(std::move(hall)) {
  hall_.tables.number_from(static_cast<std::uint32_t>(hall_.host.node()) << 22U);
}

const Directory& ClusterNode::directory() {
  // Whoever has just left a room asks for the list at once. A busy node cannot make it anew so often.
  if (std::exchange(lists_closed_room_, false) && std::ssize(hall_.tables.by_serial()) <= kHeartbeatInterval)
    directory_.set_listing(hall_.host.node(), listing_of(hall_).SerializeAsString());
  return directory_;
}

ClusterMetrics ClusterNode::metrics() const {
  return {directory_.others().size() + 1, relays_.size(), hall_.guest_host.by_channel().size()};
}

void ClusterNode::complete(store::Claimed claimed) {
  std::optional<pb::Resumable>& waiting = claimed.place.resumable;
  if (waiting && waiting->room().empty()) {
    const auto mode = hall_.context.modes.find({waiting->mode_id().key(), waiting->mode_id().revision()});
    mode ? wire::write_mode(**mode, *waiting) : waiting.reset();
  }
  if (claimed.status == store::Claimed::Status::Known && claimed.player == 0) {
    // The store has answered from memory, and so knows of no place.
    const std::string key = checked_name(claimed.shown).key;
    if (places_.epoch_of(key) == 0) claimed.place.owner = relays_.last_host_of(key);
  }
  if (!claimed.place.owner) return hall_.admit(claimed);
  pb::ToHost request;
  request.mutable_place()->set_name(claimed.shown);
  requests_.ask(*claimed.place.owner, std::move(request),
                [this, claimed, changes = admin_changes_](const pb::ToEntry* answer) mutable {
                  // With no word of its game, a client would take the game for lost.
                  if (answer == nullptr || changes != admin_changes_)
                    claimed.status = store::Claimed::Status::Unavailable;
                  if (answer != nullptr && answer->place().kept()) claimed.place.resumable.reset();
                  if (answer != nullptr && answer->place().has_resumable())
                    claimed.place.resumable = answer->place().resumable();
                  hall_.admit(claimed);
                });
}

void ClusterNode::beat() {
  const Context& context = hall_.context;
  beat_timer_.set(context.now + kHeartbeatInterval);
  store::Heartbeat heartbeat{status_of(hall_).SerializeAsString()};
  if (context.now >= next_listing_) {
    next_listing_ = context.now + std::min(std::ssize(hall_.tables.by_serial()), kLongestListingInterval);
    std::string listing = listing_of(hall_).SerializeAsString();
    if (listing != last_listing_) {
      directory_.set_listing(hall_.host.node(), listing);
      heartbeat.listing = last_listing_ = std::move(listing);
    }
  }
  relays_.report_conditions();
  places_.check_displaced();
  if (context.now >= next_sweep_) {
    next_sweep_ = context.now + kPlaceSweepInterval;
    places_.sweep();
    relays_.forget_old_hosts();
    const bool steady = seen_at_ >= context.now - kLongestBreak && context.now >= steady_since_ + kSteadyTime;
    if (steady && !context.drain_ends_at)
      context.host.ask_store(store::FindAbandoned{context.limits.resume_seconds * kSecond});
    // In case the database has lost it.
    heartbeat.listing = last_listing_;
  }
  hall_.host.beat(std::move(heartbeat));
}

void ClusterNode::nodes_seen(const store::NodesSeen& seen) {
  const Millis now = hall_.context.now;
  if (std::exchange(seen_at_, now) < now - kLongestBreak) steady_since_ = now;
  beat_timer_.set_if_idle(now);
  for (const store::Epoch epoch : seen.revoked) places_.lose(epoch);
  const Directory::Changes changes = directory_.update(seen);
  // A node that has gone may have stored some after its last heartbeat.
  if (changes.results || changes.node_gone) hall_.leaderboards.results_stored_elsewhere();
  if (changes.node_gone) hall_.host.other_node_gone();
  dismiss_guests_of_draining_nodes(hall_, directory_);
  send_followers_on();
  send_waiters_on();
}

/// Those whose player has begun a game on another node.
void ClusterNode::send_followers_on() {
  std::vector<std::pair<PeerId, std::string>> moving;
  for (const auto& [followed, peers] : hall_.tables.followers()) {
    for (const PeerId id : peers) {
      const Peer& peer = hall_.context.peers.at(id);
      if (peer.table == nullptr && directory_.has_game_for(peer, followed)) moving.emplace_back(id, followed);
    }
  }
  for (const auto& [id, followed] : moving) {
    pb::ToHost::Begin begin;
    pb::Watch& watch = *begin.mutable_request()->mutable_watch();
    wire::is_game_id(followed) ? watch.set_game_id(followed) : watch.set_name(followed);
    if (Peer* const peer = hall_.context.find_peer(id)) router_.move(*peer, std::nullopt, begin);
  }
}

/// Those who have an opponent on another node. They go to the older node, so that two never pass each other.
void ClusterNode::send_waiters_on() {
  std::set<const pb::NodeStatus::Waiter*> chosen;
  for (Peer* const peer : hall_.lobby.waiters()) {
    const auto gap = [&](const pb::NodeStatus::Waiter& other) {
      return std::abs(other.rating() - rating_of(*peer));
    };
    const pb::NodeStatus::Waiter* nearest = nullptr;
    const store::NodeAddress* node = nullptr;
    for (const auto& [id, other] : directory_.others()) {
      for (const pb::NodeStatus::Waiter& waiter : other.status.waiters()) {
        const Millis waited = std::max(waiter.waited_ms(), hall_.context.now - peer->queued_at);
        if (id > hall_.host.node() || chosen.contains(&waiter) || !within_reach(gap(waiter), waited))
          continue;
        if (nearest != nullptr && gap(*nearest) <= gap(waiter)) continue;
        nearest = &waiter;
        node = &other.node;
      }
    }
    if (nearest == nullptr) continue;
    chosen.insert(nearest);
    pb::ToHost::Begin begin;
    begin.mutable_request()->mutable_quick_match();
    begin.set_opponent(nearest->key());
    begin.set_waited_ms(hall_.context.now - peer->queued_at);
    router_.move(*peer, *node, begin);
  }
}

void ClusterNode::from_host(const pb::ToEntry& message) {
  if (message.has_place() || message.has_acted()) return requests_.answered(message);
  if (!message.has_move()) return relays_.from_host(message);
  Peer* const peer = relays_.peer_on(message.id());
  const pb::ToEntry::Move& move = message.move();
  if (peer == nullptr) return;
  if (move.node() == 0 || move.node() == hall_.host.node())
    return router_.move(*peer, std::nullopt, move.begin());
  const auto other = directory_.others().find(move.node());
  if (other != directory_.others().end()) router_.move(*peer, other->second.node, move.begin());
}

void ClusterNode::host_lost(store::NodeId node) {
  relays_.lost(node);
  requests_.lost(node);
}

void ClusterNode::from_entry(LinkId link, const pb::ToHost& message) {
  pb::ToEntry answer;
  answer.set_id(message.id());
  if (message.has_place()) {
    *answer.mutable_place() = places_.answer(message.place());
  } else if (message.has_act()) {
    const pb::ToHost::Act& act = message.act();
    *answer.mutable_acted() = hall_.moderation.do_here(act.act(), act.moderator(), act.most_rows());
  } else {
    return guests_.from_entry(link, message);
  }
  hall_.host.send_to_entry(link, answer);
}

Refused ClusterNode::shut_down() {
  Refused refusal = others_serve(directory_) ? moved_on() : shutting_down();
  park_all_rooms(hall_, places_, refusal);
  return refusal;
}

void ClusterNode::table_opened(const Table& table) {
  Host& host = hall_.context.host;
  // At once, so that other nodes find the game, and a solo game outlives this one from its start.
  if (table.solo()) return host.ask_store(store::Checkpoint{.games = {table.progress()}});
  host.ask_store(store::HoldingChange{store::holding::BeginMatch{table.setup().game_id}});
}

void ClusterNode::room_closed(const std::string& key) {
  places_.room_closed(key);
  lists_closed_room_ = true;
  // The directory may be ahead of this, which the next listing must not be compared with.
  last_listing_.reset();
}

void ClusterNode::disconnect(Peer& peer, bool leaves) {
  router_.forget(peer);
  relays_.disconnect(peer, leaves);
}

std::size_t ClusterNode::online(std::size_t peers) const {
  return peers - hall_.guest_host.by_channel().size() + directory_.online_elsewhere();
}

void ClusterNode::act_elsewhere(const pb::Moderate& act, const std::string& moderator,
                                std::uint32_t most_rows, const OnActed& done) {
  const std::size_t nodes = directory_.others().size();
  if (nodes == 0) return done({});
  pb::ToHost request;
  *request.mutable_act()->mutable_act() = act;
  request.mutable_act()->set_moderator(moderator);
  request.mutable_act()->set_most_rows(most_rows);
  const auto answers = std::make_shared<std::vector<pb::ServerMessage>>();
  for (const auto& [id, other] : directory_.others()) {
    const std::string silence = moderator.empty() ? "the node " + other.node.address : "one node";
    requests_.ask(other.node, request, [=](const pb::ToEntry* answer) {
      answers->push_back(
          answer != nullptr ? answer->acted()
                            : wire::refusal_of(pb::ClientMessage::kModerate, pb::Refusal::STORAGE_UNAVAILABLE,
                                               silence + " did not answer; the others have done as asked"));
      if (answers->size() == nodes) done(*answers);
    });
  }
}

bool ClusterNode::begin_drain() {
  if (!others_serve(directory_)) return false;
  hall_.host.hands_over();
  return true;
}

void ClusterNode::hand_over() {
  hand_over_what_can_go(hall_, places_);
}

}  // namespace tenwide::hall
