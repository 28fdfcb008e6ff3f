#include "server/hall/lobby.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/wire/values.hpp"

namespace tenwide::hall {

Lobby::Lobby(Context& context, Tables& tables, ResultSaver& results)
    : context_(context),
      services_{.context = context,
                .tables = tables,
                .results = results,
                .on_change = [this](Room& room) { changed(room); },
                .on_empty = [this](Room& room) { closed(room); }},
      pairing_timer_(context.timers, [this] { pair_up(); }) {}

pb::Rooms Lobby::list(std::size_t offset, std::size_t most) const {
  pb::Rooms list;
  list.set_offset(std::min(offset, listed_.size()));
  list.set_total(listed_.size());
  for (const Listing& listing : listed_.page(offset, most)) *list.add_entries() = listing.room->entry();
  return list;
}

Room* Lobby::find(const text::Name& name) const {
  for (const Rooms* rooms : {&by_code_, &public_}) {
    if (const auto found = rooms->find(name.key); found != rooms->end()) return found->second.get();
  }
  return nullptr;
}

Room* Lobby::room_of(const std::string& key) const {
  const auto found = services_.room_of_name.find(key);
  return found == services_.room_of_name.end() ? nullptr : found->second;
}

RoomSettings Lobby::checked(const pb::CreateRoom& request) const {
  const auto name = text::parse_name(request.name());
  const auto mode = wire::from_wire(request.mode());
  if (!name) throw Refused(pb::Refusal::BAD_ROOM, std::string(text::kNameRule));
  if (!mode || !rules::rules_of(*mode).playable_in_rooms()) {
    throw Refused(pb::Refusal::BAD_ROOM, "a room plays classic or versus");
  }
  if (request.capacity() < 2 || request.capacity() > rules::kMaxSeats) {
    throw Refused(pb::Refusal::BAD_ROOM, "a room is for 2 to 100 players");
  }
  if (!request.by_code() && find(*name) != nullptr) {
    throw Refused(pb::Refusal::ROOM_NAME_TAKEN, "there is a room of that name already");
  }
  require_capacity();
  return {.name = *name,
          .code = request.by_code() ? unused_code("") : "",
          .mode = *mode,
          .capacity = request.capacity()};
}

void Lobby::require_capacity() const {
  if (std::cmp_less(size(), context_.limits.rooms)) return;
  throw Refused(pb::Refusal::TOO_MANY_ROOMS, "this server has as many rooms as it allows");
}

Room& Lobby::open(RoomSettings settings) {
  auto& room = settings.code.empty() ? public_[settings.name.key] : by_code_[checked_name(settings.code).key];
  room = std::make_unique<Room>(services_, std::move(settings));
  if (room->settings().code.empty()) listed_.insert({listed_players_[room.get()], room.get()});
  return *room;
}

void Lobby::queue(Peer& peer) {
  queued_.push_back(&peer);
  pair_up();
  if (!peer.is<state::Queued>()) return;
  pb::ServerMessage message;
  message.mutable_waiting();
  context_.send(peer.id, message);
}

void Lobby::unqueue(const Peer& peer) {
  std::erase(queued_, &peer);
}

void Lobby::pair_up() {
  std::erase_if(queued_, [](const Peer* peer) {
    return !peer->is<state::Queued>() && (peer->room() == nullptr || peer->room()->seeker() != peer);
  });
  while (queued_.size() >= 2) {
    const std::array pair{queued_[0], queued_[1]};
    for (Peer* const peer : pair) {
      unqueue(*peer);
      if (Room* const old_room = peer->room()) old_room->leave(*peer);
    }
    Room& room = open({.name = checked_name(unused_code("Quick ")),
                       .mode = rules::Mode::Versus,
                       .capacity = 2,
                       .quick = true,
                       .rated = !pair[0]->bot && !pair[1]->bot});
    for (Peer* const peer : pair) room.join(*peer, true);
    // For a moment it was alone in the new room, and so was queued again.
    unqueue(*pair[0]);
  }
}

void Lobby::changed(const Room& room) {
  if (const auto listed = listed_players_.find(&room); listed != listed_players_.end()) {
    listed_.replace({std::exchange(listed->second, room.size()), &room}, {room.size(), &room});
  }
  Peer* const seeker = room.seeker();
  if (seeker == nullptr || std::ranges::count(queued_, seeker) > 0) return;
  queued_.push_back(seeker);
  // Not paired from here: the room is in the middle of a change.
  pairing_timer_.set(context_.now);
}

void Lobby::bot_answered(std::uint64_t ticket, std::span<const rules::Action> actions) const {
  const auto found = services_.bot_questions.find(ticket);
  if (found != services_.bot_questions.end()) found->second->answered(actions);
}

std::string Lobby::unused_code(std::string_view prefix) const {
  // Without 0, 1, I and O, which are mistaken for each other.
  constexpr std::string_view kAlphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  constexpr std::size_t kCodeLength = 6;
  while (true) {
    std::string code(prefix);
    for (const char byte : context_.host.random_bytes(kCodeLength)) {
      code += kAlphabet[static_cast<unsigned char>(byte) % kAlphabet.size()];
    }
    if (find(checked_name(code)) == nullptr) return code;
  }
}

void Lobby::closed(Room& room) {
  if (const auto listed = listed_players_.extract(&room)) listed_.erase({listed.mapped(), &room});
  const RoomSettings& settings = room.settings();
  auto entry = settings.code.empty() ? public_.extract(settings.name.key)
                                     : by_code_.extract(checked_name(settings.code).key);
  context_.ended.push_back(std::move(entry.mapped()));
}

}  // namespace tenwide::hall
