#include "server/hall/cluster/guests.hpp"

#include <algorithm>

#include "server/hall/handshake.hpp"

namespace tenwide::hall {

void Guests::from_entry(LinkId link, const pb::ToHost& message) {
  const GuestHost::Channel channel{link, message.id()};
  const auto found = hall_.guest_host.by_channel().find(channel);
  if (found == hall_.guest_host.by_channel().end()) {
    // Any other has crossed its Closed.
    if (message.has_open()) open(channel, message.open());
    return;
  }
  Peer& guest = hall_.context.peers.at(found->second);
  if (message.has_message()) return hall_.receive(guest.id, message.message());
  if (message.has_begin()) return router_.begin_for_guest(guest, message.begin());
  if (message.has_close()) return close(guest, message.close().leave());
  if (message.has_condition()) hall_.guest_host.find(guest.id)->condition = message.condition();
}

void Guests::open(const GuestHost::Channel& channel, const pb::ToHost::Open& client) {
  Context& context = hall_.context;
  const PeerId id = hall_.guest_host.add({channel, client.connection()});
  Peer& guest = context.peers[id] = {.id = id,
                                     .origin = {.address = client.address()},
                                     .state = state::Idle{},
                                     .name = text::parse_name(client.hello().name()),
                                     .guest = true,
                                     .chatted_motd = client.chatted_motd(),
                                     .connected_at = context.now - client.connected_for_ms(),
                                     .heard_at = context.now};
  std::copy_n(client.ip().begin(), std::min(client.ip().size(), guest.origin.ip.size()),
              guest.origin.ip.begin());
  take_traits(guest, client.hello());
  if (client.has_rating()) guest.rating = client.rating();
}

void Guests::close(Peer& guest, bool leaves) {
  const PeerId id = guest.id;
  if (leaves) hall_.activities.leave(guest);
  pb::ToEntry message;
  pb::ToEntry::Closed& closed = *message.mutable_closed();
  for (const std::string& game_id : hall_.results.awaited_by(id)) closed.add_game_ids(game_id);
  closed.set_chatted_motd(guest.chatted_motd);
  if (guest.rating) closed.set_rating(*guest.rating);
  hall_.activities.forget(guest);
  hall_.guest_host.tell_entry(id, std::move(message));
  hall_.guest_host.remove(id);
}

void Guests::lost(LinkId link) {
  const auto& guests = hall_.guest_host.by_channel();
  for (auto next = guests.lower_bound({link, 0}); next != guests.end() && next->first.first == link;
       next = guests.lower_bound({link, 0})) {
    const PeerId id = next->second;
    hall_.guest_host.remove(id);
    hall_.activities.forget(hall_.context.peers.at(id));
  }
}

}  // namespace tenwide::hall
