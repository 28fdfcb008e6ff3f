#include "server/hall/audience.hpp"

#include <algorithm>
#include <utility>

#include "common/rules/match.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::hall {
namespace {

/// With a focused board, one's own, the room's state and chat, this keeps a peer under 64 KiB a second.
constexpr Millis kBoardBytesPerSecond = 36 << 10;
constexpr Millis kShortestBoardsInterval = 15;
/// Shorter at a smaller table, in proportion.
constexpr Millis kChangesIntervalOfFullTable = 250;
constexpr std::size_t kFewestSeatsForChanges = 3;
constexpr Millis kFocusInterval = 50;

}  // namespace

Audience::Audience(Context& context, std::size_t seats, PublicSnapshot snapshot)
    : context_(context),
      snapshot_(std::move(snapshot)),
      views_(seats),
      snapshots_{{context.timers, [this] { send_snapshots(); }}, context.now},
      changes_{{context.timers, [this] { send_changes(); }}, context.now},
      focus_timer_(context.timers, [this] { send_focused_boards(); }) {
  if (seats >= kFewestSeatsForChanges) feed_.emplace(seats, snapshot_);
}

void Audience::add(Peer& peer) {
  peer.audience_index = peers_.size();
  peer.has_all_changes = false;
  peers_.push_back(&peer);
  ++pace_of(peer).peers;
  std::string frames;
  for (std::size_t seat = 0; seat < views_.size(); ++seat) {
    if (seat != peer.seat) frames += frame_of(seat);
  }
  context_.host.send(peer.id, std::make_shared<const std::string>(std::move(frames)), Slot::MustArrive);
}

void Audience::remove(Peer& peer) {
  if (peer.audience_index >= peers_.size() || peers_[peer.audience_index] != &peer) return;
  peers_[peer.audience_index] = peers_.back();
  peers_[peer.audience_index]->audience_index = peer.audience_index;
  peers_.pop_back();
  --pace_of(peer).peers;
}

void Audience::board_changed(std::size_t seat) {
  views_[seat].frame.clear();
  views_[seat].new_for_focus = true;
  if (feed_) feed_->board_changed(seat);
  for (Pace* const pace : {&snapshots_, &changes_}) pace->changed = pace->peers > 0;
}

void Audience::board_ended(std::size_t seat) {
  views_[seat] = {.ended = true};
  if (feed_) feed_->board_ended(seat);
  if (peers_.empty()) return;
  const auto frames = std::make_shared<const std::string>(frame_of(seat));
  for (const Peer* peer : peers_) {
    if (peer->seat != seat) context_.host.send(peer->id, frames, Slot::MustArrive);
  }
}

void Audience::flush() {
  if (is_due(snapshots_)) send_snapshots();
  if (is_due(changes_)) send_changes();
}

void Audience::close() {
  peers_.clear();
  for (Pace* const pace : {&snapshots_, &changes_}) {
    pace->changed = false;
    pace->timer.cancel();
  }
  focus_timer_.cancel();
}

bool Audience::is_due(Pace& pace) {
  if (!pace.changed) return false;
  if (context_.now >= pace.next_at) return true;
  pace.timer.set(pace.next_at);
  if (pace.next_at > context_.now + kFocusInterval) focus_timer_.set_if_idle(context_.now + kFocusInterval);
  return false;
}

void Audience::begin_sending(Pace& pace) {
  pace.changed = false;
  pace.timer.cancel();
  if (pace.peers < peers_.size()) return;
  for (View& view : views_) view.new_for_focus = false;
}

const std::string& Audience::frame_of(std::size_t seat) {
  if (views_[seat].frame.empty()) wire::append_frame(views_[seat].frame, snapshot_(seat));
  return views_[seat].frame;
}

/// Unchanged boards go too: these frames may replace earlier ones that a slow peer never got.
void Audience::send_snapshots() {
  begin_sending(snapshots_);
  std::string joined;
  for (std::size_t seat = 0; seat < views_.size(); ++seat) {
    if (!views_[seat].ended) joined += frame_of(seat);
  }
  const auto bytes = static_cast<Millis>(joined.size());
  snapshots_.next_at =
      context_.now + std::max(kShortestBoardsInterval, bytes * kSecond / kBoardBytesPerSecond);
  const auto frames = std::make_shared<const std::string>(std::move(joined));
  for (const Peer* peer : peers_) {
    if (!gets_changes(*peer)) context_.host.send(peer->id, frames, Slot::AllBoards);
  }
}

void Audience::send_changes() {
  begin_sending(changes_);
  const Millis playing = std::ranges::count(views_, false, &View::ended);
  changes_.next_at = context_.now + std::max(kShortestBoardsInterval, kChangesIntervalOfFullTable * playing /
                                                                          Millis{rules::kMaxSeats});
  if (feed_->send(context_, peers_)) changes_.timer.set(context_.now + kChangesIntervalOfFullTable);
}

void Audience::send_focused_boards() {
  std::vector<Frames> frames(views_.size());
  for (const Peer* peer : peers_) {
    if (!peer->focus || peer->focus == peer->seat || !views_[*peer->focus].new_for_focus) continue;
    Frames& focused = frames[*peer->focus];
    if (!focused) focused = std::make_shared<const std::string>(frame_of(*peer->focus));
    context_.host.send(peer->id, focused, Slot::FocusedBoard);
  }
  for (View& view : views_) view.new_for_focus = false;
}

}  // namespace tenwide::hall
