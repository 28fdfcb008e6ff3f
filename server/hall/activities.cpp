#include "server/hall/activities.hpp"

#include <fmt/format.h>

#include "common/wire/ruleset.hpp"
#include "server/hall/pairing.hpp"

namespace tenwide::hall {
namespace {

/// Another connection of the same name need not wait for TCP to give up on a link that is this silent.
constexpr Millis kDeadLink = 2 * kSecond;

bool ends_if_left(const Peer& peer, const Table& table) {
  if (peer.table != &table) return false;
  return (peer.seat && table.ends_without(*peer.seat)) ||
         (peer.room() != nullptr && peer.room()->closes_without(peer));
}

pb::Ready ready_request(bool ready) {
  pb::Ready request;
  request.set_ready(ready);
  return request;
}

}  // namespace

std::optional<pb::Resumable> Activities::resumable(const std::string& key) const {
  if (Room* const room = lobby_.room_of(key)) return room->resumable(key);
  const Table* const table = solo_games_.find(key);
  if (table == nullptr) return std::nullopt;
  pb::Resumable resumable;
  resumable.set_game_id(table->setup().game_id);
  wire::write_mode(*table->setup().ruleset, resumable);
  resumable.set_lines(table->match().board(0).lines);
  resumable.set_connected(table->seats().front().peer != nullptr);
  return resumable;
}

void Activities::play(Peer& peer, const pb::Play& request) {
  const rules::SharedRuleset ruleset = context_.checked_mode(peer, wire::read_mode(request));
  context_.require_not_draining();
  results_.require_capacity();
  free_name(peer);
  peer.state = state::Solo{};
  solo_games_.start(peer, ruleset, request.countdown());
}

void Activities::resume(Peer& peer, const pb::Resume& request) {
  context_.cluster->take_place(peer, &request);
  const auto place = resumable(name_of(peer).key);
  const bool wanted_is_over = !request.game_id().empty() && (!place || place->game_id() != request.game_id());
  // A room is still worth returning to; a solo game other than the one asked for is not the sender's.
  const bool other_solo_game = wanted_is_over && place && place->room().empty();
  if (place && !other_solo_game) require_can_show(peer, **rules_of_place(peer.name->key));
  const bool resumed = place && !other_solo_game && take_over(peer);
  if (!resumed) {
    context_.refuse(context_.defer(), pb::Refusal::NOTHING_TO_RESUME,
                    "there is no game to resume; it has ended");
  }
  if (wanted_is_over || !resumed) results_.tell_of(peer, request.game_id());
}

void Activities::watch(Peer& peer, const pb::Watch& request) {
  const text::Name name = request.name().empty() ? text::Name{} : checked_name(request.name());
  const auto find = [&] {
    return name.key.empty() ? tables_.find_game(request.game_id()) : tables_.find_player(name.key);
  };
  const bool is_moving =
      find() == nullptr && context_.cluster->look_for_game(peer, name.key, request.game_id());
  const std::string& followed = is_moving ? request.game_id() : name.key;
  if (find() == nullptr && (followed.empty() || !request.wait())) {
    throw Refused(pb::Refusal::NO_SUCH_GAME, name.key.empty()
                                                 ? "no game with that id is under way"
                                                 : fmt::format("{} is not playing just now", name.shown));
  }
  if (find() != nullptr && (name.key.empty() || !request.wait()))
    require_can_show(peer, *find()->setup().ruleset);
  if (followed.empty() && ends_if_left(peer, *find())) {
    throw Refused(pb::Refusal::NO_SUCH_GAME, "that game would end if you left it to watch");
  }
  leave(peer);
  peer.state = state::Watching{followed};
  if (!followed.empty()) tables_.follow(peer.id, followed);
  if (Table* const table = find(); table != nullptr && peer.can_show(*table->setup().ruleset))
    return table->watch(peer);
  pb::ServerMessage message;
  message.mutable_waiting();
  context_.answer(peer.id, message);
}

void Activities::create_room(Peer& peer, const pb::CreateRoom& request) {
  RoomSettings settings = lobby_.checked(peer, request);
  context_.cluster->reserve_room(peer, settings);
  free_name(peer);
  lobby_.open(std::move(settings)).join(peer, false);
}

void Activities::join_room(Peer& peer, const pb::JoinRoom& request) {
  const auto name = text::parse_name(request.name());
  Room* const room = name ? lobby_.find(*name) : nullptr;
  if (room == nullptr) {
    const bool creates = (request.has_create() || request.has_create_id()) && !request.watch();
    if (name) context_.cluster->look_for_room(peer, name->key, creates);
    if (!creates) throw Refused(pb::Refusal::NO_SUCH_ROOM, "there is no room with that name or code");
    pb::CreateRoom create;
    create.set_name(request.name());
    create.set_mode(request.create());
    if (request.has_create_id()) *create.mutable_mode_id() = request.create_id();
    create.set_capacity(rules::kMaxSeats);
    create_room(peer, create);
    return peer.room()->set_ready(peer, ready_request(request.ready()));
  }
  require_can_show(peer, *room->settings().ruleset);
  if (!request.watch() && lobby_.room_of(name_of(peer).key) == room) {
    require_can_show(peer, *room->ruleset_of(peer.name->key));
    const Peer* const holder = room->holder(peer.name->key);
    if (holder == nullptr || holder == &peer || context_.host.silent_for(holder->id) >= kDeadLink) {
      if (!take_over(peer)) throw Refused(pb::Refusal::NO_SUCH_ROOM, "that room has just closed");
      if (request.ready()) room->set_ready(peer, ready_request(true));
      return;
    }
  }
  room->require_entry(peer, request.watch());
  if (!request.watch()) {
    free_name(peer);
    return room->join(peer, request.ready());
  }
  leave(peer);
  room->watch(peer);
}

void Activities::quick_match(Peer& peer, const pb::QuickMatch& request) {
  require_can_show(peer, *lobby_.quick_match_rules());
  lobby_.require_capacity();
  if (request.against_bot()) {
    RoomSettings settings = lobby_.bot_room(peer);
    free_name(peer);
    Room& room = lobby_.open(std::move(settings));
    room.join(peer, true);
    return room.add_bot(peer, bot_for(peer));
  }
  free_name(peer);
  peer.state = state::Queued{};
  lobby_.queue(peer);
}

void Activities::leave(Peer& peer) {
  context_.cluster->end_relay(peer);
  if (Room* const room = peer.room()) room->leave(peer);
  if (peer.seat) peer.table->resign(*peer.seat);
  become_idle(peer);
}

void Activities::drop(Peer& peer) {
  if (Room* const room = peer.room()) room->link_dropped(peer);
  Table* const solo_game = peer.seat ? peer.table : nullptr;
  become_idle(peer);
  if (solo_game != nullptr) solo_games_.wait_for_player(*solo_game);
}

void Activities::forget(Peer& peer) {
  const PeerId id = peer.id;
  context_.cluster->disconnect(peer, false);
  drop(peer);
  leaderboards_.unfollow(id);
  context_.peers.erase(id);
}

void Activities::kick(Peer& peer, pb::Refusal::Code code, std::string_view text) {
  kick(peer, fatal(code, text));
}

void Activities::kick(Peer& peer, const Refused& refused) {
  const PeerId id = peer.id;
  forget(peer);
  context_.refuse({.peer = id}, refused);
  context_.host.close(id, refused.what());
}

std::size_t Activities::kick_if(const std::function<bool(const Peer&)>& chosen, const Refused& refused) {
  std::size_t kicked = 0;
  for (auto next = context_.peers.begin(); next != context_.peers.end();) {
    Peer& peer = (next++)->second;
    if (!chosen(peer)) continue;
    kick(peer, refused);
    ++kicked;
  }
  return kicked;
}

void Activities::give_up(const std::string& key) {
  if (Room* const room = lobby_.room_of(key)) room->give_up(key);
  if (Table* const table = solo_games_.find(key)) table->resign(0);
}

std::optional<rules::SharedRuleset> Activities::rules_of_place(const std::string& key) const {
  if (Room* const room = lobby_.room_of(key)) return room->ruleset_of(key);
  const Table* const table = solo_games_.find(key);
  return table != nullptr ? std::optional(table->setup().ruleset) : std::nullopt;
}

Peer* Activities::holder_of(const std::string& key) const {
  if (Room* const room = lobby_.room_of(key)) return room->holder(key);
  if (const Table* const table = solo_games_.find(key)) return table->seats().front().peer;
  for (Peer* const queued : lobby_.queued()) {
    if (queued->is<state::Queued>() && queued->name->key == key) return queued;
  }
  return nullptr;
}

/// Frees the peer and its name for a new place.
void Activities::free_name(Peer& peer) {
  context_.cluster->take_place(peer, nullptr);
  free_place(peer, &peer);
}

void Activities::free_place(const Peer& peer, Peer* own_connection) {
  const text::Name& name = name_of(peer);
  // A client that was never told of the game must not end it.
  if (const auto ruleset = rules_of_place(name.key); ruleset && !peer.can_show(**ruleset)) {
    throw Refused(pb::Refusal::CLIENT_TOO_OLD,
                  fmt::format("{} has a game of {} under way, which needs a newer version of Tenwide",
                              name.shown, (*ruleset)->id.key));
  }
  Peer* const holder = holder_of(name.key);
  const bool held_by_another = holder != nullptr && holder != own_connection;
  // A place in the queue cannot be resumed, so a link that lingers there would lock the name out.
  if (held_by_another && !holder->is<state::Queued>() && context_.host.silent_for(holder->id) < kDeadLink)
    throw Refused(pb::Refusal::ALREADY_PLAYING,
                  fmt::format("{} is playing on another connection", name.shown));
  if (own_connection != nullptr) context_.cluster->end_relay(*own_connection);
  if (held_by_another) kick(*holder, pb::Refusal::TAKEN_OVER, "another connection has taken over this name");
  if (own_connection != nullptr) leave(*own_connection);
  give_up(name.key);
}

/// Gives the peer its name's place. Returns false if the game ended in the handing over.
bool Activities::take_over(Peer& peer) {
  const std::string& key = peer.name->key;
  context_.cluster->end_relay(peer);
  // The server often has not noticed yet that the old link is dead.
  if (Peer* const holder = holder_of(key)) {
    if (holder == &peer) {
      drop(peer);
    } else {
      kick(*holder, game_taken_over());
    }
  }
  leave(peer);
  if (Room* const room = lobby_.room_of(key)) {
    room->resume(peer);
  } else if (solo_games_.find(key) != nullptr) {
    peer.state = state::Solo{};
    solo_games_.resume(peer);
  } else {
    return false;
  }
  return true;
}

void Activities::become_idle(Peer& peer) {
  if (peer.table != nullptr) peer.table->dismiss(peer);
  if (const auto* watching = std::get_if<state::Watching>(&peer.state))
    tables_.unfollow(peer.id, watching->followed);
  lobby_.unqueue(peer);
  peer.state = state::Idle{};
}

}  // namespace tenwide::hall
