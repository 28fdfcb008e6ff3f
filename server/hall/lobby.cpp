#include "server/hall/lobby.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/wire/ruleset.hpp"

namespace tenwide::hall {

Lobby::Lobby(Context& context, Tables& tables, ResultSaver& results)
    : context_(context),
      services_{.context = context,
                .tables = tables,
                .results = results,
                .on_change = [this](Room& room) { changed(room); },
                .on_empty = [this](Room& room) { closed(room); }},
      pairing_timer_(context.timers, [this] { pair_up(); }) {}

pb::Rooms Lobby::list(std::size_t offset, std::size_t most, bool every_mode) const {
  const SortedList<Listing>& rooms = listed_.list(every_mode);
  pb::Rooms list;
  list.set_offset(std::min(offset, rooms.size()));
  list.set_total(rooms.size());
  for (const Listing& listing : rooms.page(offset, most)) *list.add_entries() = listing.room->entry();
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

RoomSettings Lobby::checked(const Peer& peer, const pb::CreateRoom& request) const {
  const auto name = text::parse_name(request.name());
  const auto id = wire::read_mode(request);
  const auto ruleset = id ? context_.modes.find(*id) : std::nullopt;
  if (!name) throw Refused(pb::Refusal::BAD_ROOM, std::string(text::kNameRule));
  if (!ruleset || !(*ruleset)->playable_in_rooms()) {
    throw Refused(pb::Refusal::BAD_ROOM, "a room plays " + modes::keys_of(context_.modes.for_rooms(), "or"));
  }
  require_can_show(peer, **ruleset);
  if (request.capacity() < 2 || request.capacity() > rules::kMaxSeats) {
    throw Refused(pb::Refusal::BAD_ROOM, "a room is for 2 to 100 players");
  }
  if (!request.by_code() && find(*name) != nullptr) {
    throw Refused(pb::Refusal::ROOM_NAME_TAKEN, "there is a room of that name already");
  }
  require_capacity();
  return {.name = *name,
          .code = request.by_code() ? unused_code("") : "",
          .ruleset = *ruleset,
          .capacity = request.capacity()};
}

void Lobby::require_capacity() const {
  if (std::cmp_less(size(), context_.limits.rooms)) return;
  throw Refused(pb::Refusal::TOO_MANY_ROOMS, "this server has as many rooms as it allows");
}

Room& Lobby::open(RoomSettings settings) {
  auto& room = settings.code.empty() ? public_[settings.name.key] : by_code_[checked_name(settings.code).key];
  room = std::make_unique<Room>(services_, std::move(settings));
  if (room->settings().code.empty()) {
    listed_.change(*room->settings().ruleset,
                   [&](auto& rooms) { rooms.insert({listed_players_[room.get()], room.get()}); });
  }
  return *room;
}

rules::SharedRuleset Lobby::quick_match_rules() const {
  const auto ruleset = context_.modes.rated();
  if (!ruleset) throw Refused(pb::Refusal::UNKNOWN_MODE, "this server has no mode for quick matches");
  return *ruleset;
}

void Lobby::queue(Peer& peer) {
  queued_.push_back(&peer);
  pair_up();
  if (!peer.is<state::Queued>()) return;
  pb::ServerMessage message;
  message.mutable_waiting();
  context_.answer(peer.id, message);
}

void Lobby::unqueue(const Peer& peer) {
  std::erase(queued_, &peer);
}

void Lobby::pair_up() {
  std::erase_if(queued_, [](const Peer* peer) {
    return !peer->is<state::Queued>() && (peer->room() == nullptr || peer->room()->waiting_player() != peer);
  });
  while (queued_.size() >= 2) {
    const std::array pair{queued_[0], queued_[1]};
    for (Peer* const peer : pair) {
      unqueue(*peer);
      if (Room* const old_room = peer->room()) old_room->leave(*peer);
    }
    Room& room = open({.name = checked_name(unused_code("Quick ")),
                       .ruleset = quick_match_rules(),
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
    const std::size_t before = std::exchange(listed->second, room.size());
    listed_.change(*room.settings().ruleset,
                   [&](auto& rooms) { rooms.replace({before, &room}, {room.size(), &room}); });
  }
  Peer* const waiting_player = room.waiting_player();
  if (waiting_player == nullptr || std::ranges::count(queued_, waiting_player) > 0) return;
  queued_.push_back(waiting_player);
  // Not paired from here: the room is in the middle of a change.
  pairing_timer_.set(context_.now);
}

void Lobby::bot_answered(std::uint64_t request_id, std::span<const rules::Action> actions) const {
  const auto found = services_.bot_questions.find(request_id);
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
  const RoomSettings& settings = room.settings();
  if (const auto listed = listed_players_.extract(&room)) {
    listed_.change(*settings.ruleset, [&](auto& rooms) { rooms.erase({listed.mapped(), &room}); });
  }
  auto entry = settings.code.empty() ? public_.extract(settings.name.key)
                                     : by_code_.extract(checked_name(settings.code).key);
  context_.ended.push_back(std::move(entry.mapped()));
}

}  // namespace tenwide::hall
