#include "server/hall/cluster/listing.hpp"

#include "common/wire/ruleset.hpp"
#include "server/hall/pairing.hpp"

namespace tenwide::hall {

pb::Listing listing_of(const HallParts& hall) {
  pb::Listing listing;
  for (const auto& [serial, table] : hall.tables.by_serial()) {
    const Setup& setup = table->setup();
    pb::Listing::Game& game = *listing.add_games();
    *game.mutable_result() = table->result();
    *game.mutable_mode() = wire::to_wire(setup.ruleset->id);
    game.set_mode_number(wire::mode_number(*setup.ruleset));
    game.set_paused(table->paused());
    game.set_practice(table->practice());
    game.set_watchers(table->watchers());
    if (!setup.listed) continue;
    game.set_listed(true);
    game.set_room(setup.room);
    for (const Seat& seat : table->seats()) game.add_keys(seat.name.key);
  }
  for (const Room* const room : hall.lobby.rooms()) {
    if (room->settings().code.empty()) {
      *listing.add_rooms() = room->entry();
    } else {
      pb::Listing::PrivateRoom& entry = *listing.add_private_rooms();
      entry.set_name(room->settings().name.key);
      entry.set_code(room->settings().key());
    }
  }
  return listing;
}

pb::NodeStatus status_of(const HallParts& hall) {
  // Most are paired on their own node, so only those who have waited longest are worth another's while.
  constexpr int kMostWaiters = 32;
  const Context& context = hall.context;
  pb::NodeStatus status;
  status.set_draining(context.drain_ends_at.has_value());
  status.set_online(context.peers.size() - hall.guest_host.by_channel().size());
  status.set_ranked_results(hall.leaderboards.results());
  for (const Peer* const peer : hall.lobby.waiters()) {
    if (status.draining() || status.waiters_size() == kMostWaiters) break;
    pb::NodeStatus::Waiter& waiter = *status.add_waiters();
    waiter.set_key(peer->name->key);
    waiter.set_rating(rating_of(*peer));
    waiter.set_waited_ms(context.now - peer->queued_at);
  }
  return status;
}

}  // namespace tenwide::hall
