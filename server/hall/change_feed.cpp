#include "server/hall/change_feed.hpp"

#include <utility>

namespace tenwide::hall {

bool ChangeFeed::send(Context& context, const std::vector<Peer*>& peers) {
  pb::ServerMessage message;
  pb::BoardChanges& changes = *message.mutable_board_changes();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (!std::exchange(seats_[seat].changed, false)) continue;
    wire::BoardNumbers now = wire::numbers_of(snapshot_(seat).snapshot());
    wire::append_change(changes, seat, seats_[seat].sent, now);
    seats_[seat].sent = std::move(now);
  }
  const Frames next = changes.numbers().empty() ? nullptr : frames_of(message);
  Frames afresh;
  bool any_behind = false;
  for (Peer* const peer : peers) {
    if (!peer->takes_board_changes) continue;
    const bool behind = context.host.is_behind(peer->id);
    const bool had_all = std::exchange(peer->has_all_changes, !behind);
    any_behind |= behind;
    if (behind || (had_all && !next)) continue;
    if (!had_all && !afresh) afresh = every_board();
    context.host.send(peer->id, had_all ? next : afresh, Slot::MustArrive);
  }
  return any_behind;
}

Frames ChangeFeed::every_board() const {
  pb::ServerMessage message;
  message.mutable_board_changes()->set_afresh(true);
  for (std::size_t seat = 0; seat < seats_.size(); ++seat)
    wire::append_change(*message.mutable_board_changes(), seat, {}, seats_[seat].sent);
  return frames_of(message);
}

}  // namespace tenwide::hall
