#include "server/hall/context.hpp"

#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"

namespace tenwide::hall {

Peer* Context::find_peer(PeerId id) {
  const auto found = peers.find(id);
  return found == peers.end() ? nullptr : &found->second;
}

void Context::send(PeerId peer, const pb::ServerMessage& message, Slot slot) const {
  host.send(peer, frames_of(message), slot);
}

void Context::answer(PeerId peer, pb::ServerMessage message) {
  answer(serving.peer == peer ? defer() : OpenRequest{.peer = peer}, std::move(message));
}

void Context::answer(const OpenRequest& request, pb::ServerMessage message) const {
  message.set_request_id(request.id);
  send(request.peer, message);
}

void Context::refuse(const OpenRequest& request, pb::Refusal::Code code, std::string_view text) {
  refuse(request, Refused(code, std::string(text)));
}

void Context::refuse(const OpenRequest& request, const Refused& refused) {
  ++metrics.refusals;
  ++metrics.refusals_by_code[refused.code()];
  pb::ServerMessage message = refused.fatal()
                                  ? wire::fatal_refusal(refused.code(), refused.what())
                                  : wire::refusal_of(request.kind, refused.code(), refused.what());
  message.mutable_refusal()->set_reason(refused.terms().reason);
  message.mutable_refusal()->set_until_ms(refused.terms().until_ms);
  message.mutable_refusal()->set_moving(refused.moving());
  answer(request, std::move(message));
}

void Context::require_not_draining() const {
  if (!drain_ends_at) return;
  if (handing_over) throw moved_on();
  throw Refused(pb::Refusal::DRAINING, "the server is about to stop, and starts nothing new; try again soon");
}

rules::SharedRuleset Context::checked_mode(const Peer& peer, const std::optional<rules::ModeId>& id) const {
  const auto ruleset = id ? modes.find(*id) : std::nullopt;
  if (!ruleset) {
    throw Refused(pb::Refusal::UNKNOWN_MODE,
                  "this server does not have that mode; " + modes.why_missing(id.value_or(rules::ModeId{})));
  }
  require_can_show(peer, **ruleset);
  return *ruleset;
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

void require_can_show(const Peer& peer, const rules::Ruleset& ruleset) {
  if (peer.can_show(ruleset)) return;
  throw Refused(pb::Refusal::CLIENT_TOO_OLD,
                ruleset.custom
                    ? "that room's rules need a newer version of Tenwide"
                    : "that game's mode, " + ruleset.id.key + ", needs a newer version of Tenwide");
}

}  // namespace tenwide::hall
