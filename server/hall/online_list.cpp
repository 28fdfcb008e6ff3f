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
    // One that is relayed is listed by its host.
    if (peer.welcomed() && !peer.is<state::Relayed>() && matches) listed.emplace_back(key.empty(), key, id);
  }
  std::ranges::sort(listed);

  pb::Moderated list;
  list.set_total(listed.size());
  for (std::size_t at = 0; at < std::min(listed.size(), most); ++at)
    describe_peer(context, context.peers.at(std::get<PeerId>(listed[at])), *list.add_rows());
  return list;
}

void keep_page(pb::Moderated& list, std::uint32_t offset, std::size_t most) {
  std::vector<std::tuple<bool, std::string, int>> order;
  for (int at = 0; at < list.rows_size(); ++at) {
    const std::string& name = list.rows(at).name();
    order.emplace_back(name.empty(), text::parse_name(name).value_or(text::Name{}).key, at);
  }
  std::ranges::sort(order);
  list.set_offset(std::min(offset, list.total()));
  auto all = std::move(*list.mutable_rows());
  list.clear_rows();
  for (std::size_t at = list.offset(); at < order.size() && at - list.offset() < most; ++at)
    *list.add_rows() = std::move(all[std::get<int>(order[at])]);
}

}  // namespace tenwide::hall
