#include "server/hall/online_list.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "common/text/unicode.hpp"
#include "server/hall/rights.hpp"
#include "server/hall/room.hpp"

namespace tenwide::hall {
namespace {

const char* activity_word(const Peer& peer) {
  if (peer.is<state::InRoom>()) return "room";
  if (peer.is<state::Watching>()) return "watching";
  if (peer.is<state::Queued>()) return "queued";
  return peer.seat ? "solo" : "idle";
}

void describe_peer(const Context& context, const Peer& peer, pb::Moderated::Row& row) {
  if (peer.name) row.set_name(peer.name->shown);
  row.set_address(peer.origin.address);
  row.set_activity(activity_word(peer));
  if (const Room* const room = peer.room())
    row.set_room(room->settings().code.empty() ? room->settings().name.shown : room->settings().code);
  if (peer.table != nullptr) row.set_game_id(peer.table->setup().game_id);
  row.set_at_ms(context.host.unix_time() - (context.now - peer.connected_at));
  const PeerRights rights = rights_of(context, peer);
  row.set_moderator(rights.moderator);
  row.set_muted(rights.muted);
}

}  // namespace

pb::Moderated online_list(const Context& context, const pb::Moderate& request, std::size_t most) {
  const std::string typed = text::trimmed(request.subject());
  const std::string part = text::parse_name(typed).value_or(text::Name{.key = typed}).key;
  std::vector<std::tuple<bool, std::string_view, PeerId>> listed;
  for (const auto& [id, peer] : context.peers) {
    const std::string_view key = peer.name ? std::string_view(peer.name->key) : "";
    const bool matches =
        key.find(part) != std::string::npos || peer.origin.address.find(part) != std::string::npos;
    if (peer.welcomed() && matches) listed.emplace_back(key.empty(), key, id);
  }
  std::ranges::sort(listed);

  pb::Moderated list;
  list.set_total(listed.size());
  list.set_offset(std::min(request.offset(), list.total()));
  for (std::size_t at = list.offset(); at < listed.size() && at - list.offset() < most; ++at)
    describe_peer(context, context.peers.at(std::get<PeerId>(listed[at])), *list.add_rows());
  return list;
}

}  // namespace tenwide::hall
