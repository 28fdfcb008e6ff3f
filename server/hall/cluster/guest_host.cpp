#include "server/hall/cluster/guest_host.hpp"

namespace tenwide::hall {

PeerId GuestHost::add(Guest guest) {
  by_channel_[guest.channel] = next_id_;
  guests_[next_id_] = std::move(guest);
  return next_id_++;
}

void GuestHost::remove(PeerId peer) {
  if (const auto guest = guests_.extract(peer)) by_channel_.erase(guest.mapped().channel);
}

GuestHost::Guest* GuestHost::find(PeerId peer) {
  const auto found = guests_.find(peer);
  return found == guests_.end() ? nullptr : &found->second;
}

void GuestHost::tell_entry(PeerId peer, pb::ToEntry message) {
  const Guest* const guest = find(peer);
  if (guest == nullptr) return;
  message.set_id(guest->channel.second);
  node_.send_to_entry(guest->channel.first, message);
}

pb::ConnectionId GuestHost::connection_of(PeerId peer) {
  if (const Guest* const guest = find(peer)) return guest->connection;
  pb::ConnectionId connection;
  connection.set_node(node_.node());
  connection.set_peer(peer);
  return connection;
}

void GuestHost::send(PeerId peer, const Frames& frames, Slot slot) {
  if (peer < kFirstGuest) return host_.send(peer, frames, slot);
  pb::ToEntry message;
  message.mutable_frames()->set_frames(*frames);
  message.mutable_frames()->set_slot(static_cast<std::uint32_t>(slot));
  tell_entry(peer, std::move(message));
}

void GuestHost::close(PeerId peer, std::string_view reason) {
  if (peer < kFirstGuest) return host_.close(peer, reason);
  pb::ToEntry message;
  message.mutable_closed()->set_reason(std::string(reason));
  tell_entry(peer, std::move(message));
  remove(peer);
}

Millis GuestHost::silent_for(PeerId peer) {
  const Guest* const guest = find(peer);
  return guest != nullptr ? guest->condition.silent_ms() : host_.silent_for(peer);
}

bool GuestHost::is_behind(PeerId peer) {
  const Guest* const guest = find(peer);
  return guest != nullptr ? guest->condition.behind() : host_.is_behind(peer);
}

}  // namespace tenwide::hall
