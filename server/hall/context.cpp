#include "server/hall/context.hpp"

#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"
#include "common/wire/values.hpp"

namespace tenwide::hall {

Peer* Context::find_peer(PeerId id) {
  const auto found = peers.find(id);
  return found == peers.end() ? nullptr : &found->second;
}

void Context::send(PeerId peer, const pb::ServerMessage& message, Slot slot) const {
  host.send(peer, frames_of(message), slot);
}

void Context::refuse(PeerId peer, pb::ClientMessage::KindCase request, pb::Refusal::Code code,
                     std::string_view text) {
  ++metrics.refusals;
  send(peer, wire::refusal_of(request, code, text));
}

Frames frames_of(const pb::ServerMessage& message) {
  return std::make_shared<const std::string>(wire::frame_of(message));
}

const text::Name& name_of(const Peer& peer) {
  if (!peer.name) throw Refused(pb::Refusal::NAME_REQUIRED, "connect with a name to do that");
  return *peer.name;
}

text::Name checked_name(std::string_view typed) {
  auto name = text::parse_name(typed);
  if (!name) throw Refused(pb::Refusal::BAD_NAME, std::string(text::kNameRule));
  return *std::move(name);
}

rules::Mode checked_mode(pb::Mode mode) {
  const auto known = wire::from_wire(mode);
  if (!known) throw Refused(pb::Refusal::UNKNOWN_MODE, "this server does not have that mode");
  return *known;
}

}  // namespace tenwide::hall
