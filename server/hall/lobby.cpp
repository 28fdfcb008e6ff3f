#include "server/hall/lobby.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/values.hpp"

namespace tenwide::hall {

Lobby::Lobby(Context& context, Tables& tables, Archive& archive)
    : context_(context),
      services_{.context = context, .tables = tables, .archive = archive, .on_empty = [this](Room& room) {
                  closed(room);
                }} {}

pb::Rooms Lobby::list(std::size_t offset, std::size_t most) const {
  std::vector<const Room*> rooms;
  for (const auto& [key, room] : public_) rooms.push_back(room.get());
  std::ranges::sort(rooms, [](const Room* a, const Room* b) {
    return a->size() != b->size() ? a->size() > b->size() : a->settings().name.key < b->settings().name.key;
  });
  pb::Rooms list;
  list.set_offset(std::min(offset, rooms.size()));
  list.set_total(rooms.size());
  for (std::size_t at = offset; at < rooms.size() && at - offset < most; ++at) {
    *list.add_entries() = rooms[at]->entry();
  }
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
  require_room();
  return {.name = *name,
          .code = request.by_code() ? unused_code("") : "",
          .mode = *mode,
          .capacity = request.capacity()};
}

void Lobby::require_room() const {
  if (std::cmp_less(size(), context_.limits.rooms)) return;
  throw Refused(pb::Refusal::TOO_MANY_ROOMS, "this server has as many rooms as it allows");
}

Room& Lobby::open(RoomSettings settings) {
  auto& room = settings.code.empty() ? public_[settings.name.key] : by_code_[checked_name(settings.code).key];
  room = std::make_unique<Room>(services_, std::move(settings));
  return *room;
}

void Lobby::queue(Peer& peer) {
  if (queued_ == nullptr) {
    queued_ = &peer;
    pb::ServerMessage message;
    message.mutable_waiting();
    return context_.send(peer.id, message);
  }
  Peer& opponent = *std::exchange(queued_, nullptr);
  Room& room = open({.name = checked_name(unused_code("Quick ")),
                     .mode = rules::Mode::Versus,
                     .capacity = 2,
                     .quick = true,
                     .rated = !peer.bot && !opponent.bot});
  room.join(opponent, true);
  room.join(peer, true);
}

void Lobby::unqueue(const Peer& peer) {
  if (queued_ == &peer) queued_ = nullptr;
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
  const RoomSettings& settings = room.settings();
  auto entry = settings.code.empty() ? public_.extract(settings.name.key)
                                     : by_code_.extract(checked_name(settings.code).key);
  context_.ended.push_back(std::move(entry.mapped()));
}

}  // namespace tenwide::hall
