#include "server/hall/cluster/handover.hpp"

#include <algorithm>
#include <vector>

#include "common/wire/ruleset.hpp"

namespace tenwide::hall {
namespace {

void park(const HallParts& hall, Places& places, Room& room, const Refused& refusal) {
  const RoomSettings& settings = room.settings();
  const pb::ParkedRoom parked = room.parked();
  store::holding::ParkRoom request{.key = settings.key(), .room = parked.SerializeAsString()};
  request.resumable.set_room(settings.name.shown);
  wire::write_mode(*settings.ruleset, request.resumable);
  for (const pb::Room::Member& member : parked.room().members()) {
    if (!parked.bots().contains(member.id())) request.members.push_back(checked_name(member.name()).key);
  }
  hall.context.host.ask_store(store::HoldingChange{request});
  while (!room.present().empty()) hall.activities.kick(*room.present().begin()->second, refusal);
  room.close_down();
  for (const std::string& key : request.members) places.free(key);
}

/// It would miss a part of its game or set.
bool is_in_play(const Peer& peer, const Lobby& lobby) {
  if (peer.seat) return !peer.table->pausable();
  Room* const room = peer.room();
  return room != nullptr && room->is_playing() && peer.name && lobby.room_of(peer.name->key) == room &&
         room->holder(peer.name->key) == &peer;
}

}  // namespace

void hand_over_what_can_go(const HallParts& hall, Places& places) {
  // Those who have just finished a game first hear that it is saved.
  const std::set<PeerId> awaiting = hall.results.awaiting_saving();
  const auto is_awaiting = [&](const auto& entry) { return awaiting.contains(entry.first); };
  for (Room* const room : hall.lobby.rooms()) {
    if (!room->is_playing() && std::ranges::none_of(room->present(), is_awaiting))
      park(hall, places, *room, moved_on());
  }
  hall.activities.kick_if(
      [&](const Peer& peer) {
        const bool stays = peer.is<state::Relayed>() || peer.room() != nullptr ||
                           awaiting.contains(peer.id) || (peer.table != nullptr && !peer.table->pausable());
        return peer.welcomed() && !stays;
      },
      moved_on());
  std::vector<Table*> paused;
  for (const auto& [serial, table] : hall.tables.by_serial()) {
    if (table->pausable() && table->seats().front().peer == nullptr) paused.push_back(table.get());
  }
  for (Table* const table : paused) places.hand_over(*table);
}

void park_all_rooms(const HallParts& hall, Places& places, const Refused& refusal) {
  for (Room* const room : hall.lobby.rooms()) {
    room->stop_match();
    park(hall, places, *room, refusal);
  }
}

void dismiss_guests_of_draining_nodes(const HallParts& hall, const Directory& directory) {
  const auto is_draining = [](const auto& entry) { return entry.second.status.draining(); };
  if (std::ranges::none_of(directory.others(), is_draining)) return;
  const std::set<PeerId> awaiting = hall.results.awaiting_saving();
  hall.activities.kick_if(
      [&](const Peer& peer) {
        if (!peer.guest || awaiting.contains(peer.id) || is_in_play(peer, hall.lobby)) return false;
        const auto entry = directory.others().find(hall.guest_host.connection_of(peer.id).node());
        return entry != directory.others().end() && is_draining(*entry);
      },
      moved_on());
}

}  // namespace tenwide::hall
