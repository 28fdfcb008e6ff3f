#include "server/hall/lobby.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/wire/ruleset.hpp"
#include "server/hall/pairing.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kPairingInterval = 500;
constexpr std::uint32_t kWinsOfARatedSet = 3;

}  // namespace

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

std::vector<Room*> Lobby::rooms() const {
  std::vector<Room*> all;
  for (const Rooms* kind : {&by_code_, &public_}) {
    for (const auto& [key, room] : *kind) all.push_back(room.get());
  }
  return all;
}

Room* Lobby::room_of(const std::string& key) const {
  const auto found = services_.room_of_name.find(key);
  return found == services_.room_of_name.end() ? nullptr : found->second;
}

RoomSettings Lobby::checked(const Peer& peer, const pb::CreateRoom& request) const {
  const auto name = text::parse_name(request.name());
  if (!name) throw Refused(pb::Refusal::BAD_ROOM, std::string(text::kNameRule));
  RoomSettings settings{.name = *name};
  settings.take_rules(context_, wire::read_mode(request), request.rules(), request.capacity());
  require_can_show(peer, *settings.ruleset);
  if (!request.by_code() && find(*name) != nullptr) throw room_name_taken();
  require_capacity();
  if (request.by_code()) settings.code = unused_code("");
  return settings;
}

RoomSettings Lobby::bot_room(const Peer& peer) const {
  Room::bot_donor(services_, nullptr);
  return {.name = name_of(peer), .code = unused_code(""), .ruleset = quick_match_rules(), .capacity = 2};
}

void Lobby::require_capacity() const {
  context_.require_not_draining();
  if (std::cmp_less(size(), context_.limits.rooms)) return;
  throw Refused(pb::Refusal::TOO_MANY_ROOMS, "this server has as many rooms as it allows");
}

Room& Lobby::open(RoomSettings settings) {
  context_.cluster->room_opened(settings.key());
  auto& room = (settings.code.empty() ? public_ : by_code_)[settings.key()];
  room = std::make_unique<Room>(services_, std::move(settings));
  return *room;
}

rules::SharedRuleset Lobby::quick_match_rules() const {
  const auto ruleset = context_.modes.rated();
  if (!ruleset) throw Refused(pb::Refusal::UNKNOWN_MODE, "this server has no mode for quick matches");
  return *ruleset;
}

void Lobby::queue(Peer& peer) {
  enqueue(peer);
  pair_up();
  if (!peer.is<state::Queued>()) return;
  pb::ServerMessage message;
  message.mutable_waiting();
  context_.answer(peer.id, message);
}

void Lobby::enqueue(Peer& peer) {
  peer.queued_at = context_.now;
  queued_.push_back(&peer);
}

void Lobby::unqueue(const Peer& peer) {
  std::erase(queued_, &peer);
}

bool Lobby::is_waiting(const Peer& peer) {
  return peer.is<state::Queued>() || (peer.room() != nullptr && peer.room()->waiting_player() == &peer);
}

std::vector<Peer*> Lobby::waiters() const {
  std::vector<Peer*> waiters = queued_;
  std::erase_if(waiters, [](const Peer* peer) { return peer->set_aside || !is_waiting(*peer); });
  return waiters;
}

void Lobby::pair_up() {
  if (context_.drain_ends_at) return;
  std::erase_if(queued_, [](const Peer* peer) { return !is_waiting(*peer); });
  while (const auto pair = next_pair(waiters(), context_.now)) open_quick_room(*pair);
  if (queued_.size() >= 2) pairing_timer_.set(context_.now + kPairingInterval);
}

void Lobby::open_quick_room(const std::array<Peer*, 2>& pair) {
  for (Peer* const peer : pair) {
    unqueue(*peer);
    if (Room* const old_room = peer->room()) old_room->leave(*peer);
  }
  RoomSettings settings{.name = checked_name(unused_code("Quick ")),
                        .ruleset = quick_match_rules(),
                        .capacity = 2,
                        .quick = true,
                        .rated = !pair[0]->bot && !pair[1]->bot};
  if (settings.rated && pair[0]->takes_room_rules && pair[1]->takes_room_rules)
    settings.room_rules.set_first_to(kWinsOfARatedSet);
  Room& room = open(std::move(settings));
  for (Peer* const peer : pair) room.join(*peer, true);
  // For a moment it was alone in the new room, and so was queued again.
  unqueue(*pair[0]);
}

void Lobby::changed(const Room& room) {
  if (room.settings().code.empty()) relist(room);
  Peer* const waiting_player = room.waiting_player();
  if (waiting_player == nullptr || std::ranges::count(queued_, waiting_player) > 0) return;
  enqueue(*waiting_player);
  // Not paired from here: the room is in the middle of a change.
  pairing_timer_.set(context_.now);
}

void Lobby::relist(const Room& room) {
  const Listed now{room.size(), room.settings().ruleset};
  if (const auto before = listed_as_.find(&room); before != listed_as_.end() && before->second == now) return;
  unlist(room);
  listed_as_[&room] = now;
  listed_.change(*now.ruleset, [&](auto& rooms) { rooms.insert({now.players, &room}); });
}

void Lobby::unlist(const Room& room) {
  const auto before = listed_as_.extract(&room);
  if (before.empty()) return;
  listed_.change(*before.mapped().ruleset,
                 [&](auto& rooms) { rooms.erase({before.mapped().players, &room}); });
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
  unlist(room);
  context_.cluster->room_closed(settings.key());
  auto entry = (settings.code.empty() ? public_ : by_code_).extract(settings.key());
  context_.ended.push_back(std::move(entry.mapped()));
}

}  // namespace tenwide::hall
