#include "server/hall/cluster/router.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/values.hpp"

namespace tenwide::hall {
namespace {

/// Of the messages that wait behind a request.
constexpr std::size_t kMostLaterMessages = 256;
/// For another node to commit the freeing of a place.
constexpr Millis kRetryPause = 20;

}  // namespace

Router::Pending::Pending(Router& router, const Peer& owner, pb::ToHost::Begin request)
    : peer(owner.id),
      begin(std::move(request)),
      deadline(router.hall_.context.now + kLongestPostponement),
      retry_timer(router.hall_.context.timers, [this, &router] { router.serve_again(*this); }) {}

Router::Pending* Router::pending_of(const Peer& peer) const {
  const auto found = pending_.find(peer.id);
  return found == pending_.end() ? nullptr : found->second.get();
}

Router::Pending& Router::open(const Peer& peer, const pb::ToHost::Begin& begin) {
  return *(pending_[peer.id] = std::make_shared<Pending>(*this, peer, begin));
}

template <typename Step>
auto Router::then(Pending& pending, Step step) {
  return
      [this, weak = std::weak_ptr(pending_.at(pending.peer)), step = std::move(step)](const auto&... answer) {
        const std::shared_ptr<Pending> open = weak.lock();
        const auto found = open ? pending_.find(open->peer) : pending_.end();
        if (found != pending_.end() && found->second == open) step(*open, answer...);
      };
}

bool Router::takes(Peer& peer, const pb::ClientMessage& message) {
  if (Pending* const pending = pending_of(peer); pending != nullptr && pending->waiting) {
    if (pending->later.size() == kMostLaterMessages)
      refuse_and_close(pb::Refusal::TOO_SLOW, "too many messages are waiting behind an earlier request");
    pending->later.push_back(message);
    return true;
  }
  serving_ = &message;
  return relays_.forward(peer, message);
}

Router::Pending& Router::postpone(const Peer& peer) {
  Pending* pending = pending_of(peer);
  if (pending == nullptr) {
    pb::ToHost::Begin begin;
    *begin.mutable_request() = *serving_;
    pending = &open(peer, begin);
  }
  pending->waiting = true;
  set_opponent_aside(*pending, true);
  return *pending;
}

Router::Pending& Router::postpone_for_store(const Peer& peer) {
  if (hall_.context.handing_over) throw moved_on();
  if (const Pending* const pending = pending_of(peer)) {
    if (pending->refusal) throw Refused(*pending->refusal);
    if (hall_.context.now >= pending->deadline) throw node_unreachable();
  }
  return postpone(peer);
}

void Router::look_for_room(Peer& peer, const std::string& key, bool to_create) {
  if (!places_.holds_room(key))
    look_for(peer, {.of = store::FindNode::Of::Room, .key = key, .take = to_create && peer.name});
}

bool Router::look_for_game(Peer& peer, const std::string& key, const std::string& game_id) {
  if (!key.empty() && places_.epoch_of(key) == 0)
    look_for(peer, {.of = store::FindNode::Of::Player, .key = key});
  if (key.empty() && wire::is_game_id(game_id))
    look_for(peer, {.of = store::FindNode::Of::Game, .key = game_id});
  const Pending* const pending = pending_of(peer);
  return pending != nullptr && pending->game_waits;
}

void Router::look_for(Peer& peer, const store::FindNode& request) {
  // A guest's entry node has looked already, and nobody is relayed twice over.
  const Pending* const so_far = pending_of(peer);
  if (peer.guest || (so_far != nullptr && so_far->nowhere.contains(request.key))) return;
  places_.find(request, then(postpone_for_store(peer),
                             [this, key = request.key](Pending& pending, const store::NodeFound& found) {
                               if (found.unavailable) return refuse_for_store(pending);
                               if (found.node) return relay(pending, *found.node);
                               pending.nowhere.insert(key);
                               pending.game_waits = found.game_waits;
                               serve_again(pending);
                             }));
  throw Postponed();
}

void Router::reserve_room(Peer& peer, RoomSettings& settings) {
  static_cast<void>(name_of(peer));
  const Pending* const so_far = pending_of(peer);
  if (!settings.code.empty() && so_far != nullptr && !so_far->room_code.empty() &&
      hall_.lobby.find(checked_name(so_far->room_code)) == nullptr) {
    settings.code = so_far->room_code;
  }
  if (places_.holds_room(settings.key())) return;
  places_.find({.key = settings.key(), .take = true},
               then(postpone_for_store(peer),
                    [this, code = settings.code](Pending& pending, const store::NodeFound& found) {
                      if (found.unavailable) return refuse_for_store(pending);
                      if (found.node && code.empty()) return refuse(pending, room_name_taken());
                      pending.room_code = found.node ? "" : code;
                      serve_again(pending);
                    }));
  throw Postponed();
}

void Router::take_place(Peer& peer, const pb::Resume* resume) {
  const text::Name& name = name_of(peer);
  const Pending* const so_far = pending_of(peer);
  if (places_.epoch_of(name.key) != 0 || (so_far != nullptr && so_far->nothing_to_resume)) return;
  Pending& postponed = postpone_for_store(peer);
  if (places_.is_taking(name.key)) {
    postponed.retry_timer.set(hall_.context.now + kRetryPause);
    throw Postponed();
  }
  places_.take(name, resume != nullptr,
               then(postponed, [this, key = name.key](Pending& pending, const store::PlaceTaken& taken) {
                 if (taken.owner) return ask_owner(pending, *taken.owner);
                 if (taken.epoch != 0) return serve_again(pending);
                 if (taken.parked_room.empty()) {
                   const auto host =
                       pending.begin.request().has_resume() ? relays_.last_host_of(key) : std::nullopt;
                   return host ? ask_owner(pending, *host) : refuse_for_store(pending);
                 }
                 // Taking the room brings the place along. If another node has been quicker, it holds the
                 // place by now.
                 places_.find({.key = taken.parked_room},
                              then(pending, [this](Pending& same, const store::NodeFound& found) {
                                found.unavailable ? refuse_for_store(same) : serve_again(same);
                              }));
               }));
  throw Postponed();
}

void Router::ask_owner(Pending& pending, const store::NodeAddress& owner) {
  using Request = pb::ToHost::PlaceRequest;
  const Peer& peer = hall_.context.peers.at(pending.peer);
  const pb::ClientMessage& asked = pending.begin.request();
  pb::ToHost message;
  Request& request = *message.mutable_place();
  request.set_purpose(asked.has_resume() ? Request::HAND_OVER : Request::GIVE_UP);
  if (!pending.begin.opponent().empty()) request.set_purpose(Request::STOP_WAITING);
  request.set_name(peer.name->shown);
  *request.mutable_connection() = hall_.guest_host.connection_of(peer.id);
  request.set_takes_rulesets(peer.takes_rulesets);
  request.set_game_id(asked.resume().game_id());
  requests_.ask(owner, std::move(message),
                then(pending, [this, owner](Pending& same, const pb::ToEntry* answer) {
                  answer != nullptr ? take_owners_answer(same, owner, answer->place())
                                    : refuse(same, node_unreachable());
                }));
}

void Router::take_owners_answer(Pending& pending, const store::NodeAddress& owner,
                                const pb::ToEntry::PlaceAnswer& answer) {
  if (answer.has_refusal()) return refuse(pending, Refused(answer.refusal().code(), answer.refusal().text()));
  if (!answer.kept()) return pending.retry_timer.set(hall_.context.now + kRetryPause);
  if (answer.resumable().room().empty()) {
    pending.nothing_to_resume = true;
    return serve_again(pending);
  }
  // A guest's room has moved on since its entry node looked.
  hall_.context.peers.at(pending.peer).guest ? refuse(pending, moved_on()) : relay(pending, owner);
}

void Router::end_relay(Peer& peer) {
  if (!peer.is<state::Relayed>()) return;
  relays_.end(peer, then(postpone(peer), [this](Pending& pending) { serve_again(pending); }));
  throw Postponed();
}

void Router::relay(Pending& pending, const store::NodeAddress& node) {
  Peer& peer = hall_.context.peers.at(pending.peer);
  if (pending.unasked && relays_.host_of(peer) == node.id) return finish(peer.id, false);
  relays_.begin(peer, node, pending.begin, pending.unasked,
                then(pending, [this](Pending& same) { finish(same.peer, true); }));
}

void Router::refuse(Pending& pending, const Refused& refused) {
  pending.refusal = refused;
  serve_again(pending);
}

void Router::refuse_for_store(Pending& pending) {
  // Clients take any refusal of these as final, unless it ends the connection.
  const pb::ClientMessage& request = pending.begin.request();
  const bool comes_back = request.has_resume() || request.watch().wait();
  refuse(pending, Refused(pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead,
                          comes_back ? Refused::Then::Close : Refused::Then::GoOn));
}

void Router::serve_again(Pending& pending) {
  // It may be finished before the call returns, and is then kept until the hall's call is over.
  pending.waiting = false;
  set_opponent_aside(pending, false);
  const bool accepted =
      hall_.dispatch(hall_.context.peers.at(pending.peer), pending.begin.request(), pending.unasked);
  if (!pending.waiting) finish(pending.peer, accepted);
}

void Router::finish(PeerId id, bool accepted) {
  const Peer* const peer = hall_.context.find_peer(id);
  if (peer == nullptr) return;
  const std::deque<pb::ClientMessage> later = std::move(pending_.at(id)->later);
  forget(*peer);
  pb::ToEntry verdict;
  verdict.mutable_verdict()->set_accepted(accepted && !peer->is<state::Idle>());
  hall_.guest_host.tell_entry(id, std::move(verdict));
  for (const pb::ClientMessage& message : later) {
    if (Peer* const still_here = hall_.context.find_peer(id)) hall_.dispatch(*still_here, message, false);
  }
}

void Router::forget(const Peer& peer) {
  auto entry = pending_.extract(peer.id);
  if (entry.empty()) return;
  entry.mapped()->retry_timer.cancel();
  set_opponent_aside(*entry.mapped(), false);
  hall_.context.ended.push_back(std::move(entry.mapped()));
}

void Router::set_opponent_aside(const Pending& pending, bool aside) const {
  if (Peer* const opponent = hall_.context.find_peer(pending.opponent)) opponent->set_aside = aside;
}

void Router::begin_for_guest(Peer& guest, const pb::ToHost::Begin& begin) {
  Pending& pending = open(guest, begin);
  find_opponent(pending) ? serve_again(pending) : finish(guest.id, false);
}

void Router::move(Peer& peer, const std::optional<store::NodeAddress>& node, const pb::ToHost::Begin& begin) {
  if (pending_of(peer) != nullptr || hall_.context.drain_ends_at) return;
  if (peer.guest) {
    pb::ToEntry message;
    message.mutable_move()->set_node(node ? node->id : 0);
    *message.mutable_move()->mutable_begin() = begin;
    return hall_.guest_host.tell_entry(peer.id, std::move(message));
  }
  Pending& pending = open(peer, begin);
  pending.unasked = pending.waiting = true;
  if (node) return relay(pending, *node);
  find_opponent(pending) ? serve_again(pending) : finish(peer.id, false);
}

bool Router::find_opponent(Pending& pending) const {
  for (Peer* const waiter : hall_.lobby.waiters()) {
    if (waiter->name->key != pending.begin.opponent()) continue;
    pending.opponent = waiter->id;
    // Or the newcomer's wait would count for nothing here.
    waiter->queued_at = std::min(waiter->queued_at, hall_.context.now - pending.begin.waited_ms());
  }
  return pending.begin.opponent().empty() || pending.opponent != 0;
}

}  // namespace tenwide::hall
