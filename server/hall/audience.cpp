#include "server/hall/audience.hpp"

#include <algorithm>

namespace tenwide::hall {
namespace {

/// With a focused board, one's own, the room's state and chat, this keeps a peer under 64 KiB a second.
constexpr Millis kBoardBytesPerSecond = 36 << 10;
constexpr Millis kShortestBoardsInterval = 15;
constexpr Millis kFocusInterval = 50;

}  // namespace

Audience::Audience(Context& context, std::size_t seats, std::function<void(std::size_t, std::string&)> encode)
    : context_(context),
      encode_(std::move(encode)),
      views_(seats),
      all_boards_from_(context.now),
      all_boards_timer_(context.timers, [this] { send_all_boards(); }),
      focus_timer_(context.timers, [this] { send_focused_boards(); }) {}

void Audience::add(Peer& peer) {
  peer.audience_index = peers_.size();
  peers_.push_back(&peer);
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
}

void Audience::board_changed(std::size_t seat) {
  views_[seat].frame.clear();
  views_[seat].new_for_focus = true;
  changed_ = !peers_.empty();
}

void Audience::board_ended(std::size_t seat) {
  views_[seat] = {.ended = true};
  if (peers_.empty()) return;
  const auto frames = std::make_shared<const std::string>(frame_of(seat));
  for (const Peer* peer : peers_) {
    if (peer->seat != seat) context_.host.send(peer->id, frames, Slot::MustArrive);
  }
}

void Audience::flush() {
  if (!changed_) return;
  if (context_.now >= all_boards_from_) return send_all_boards();
  all_boards_timer_.set(all_boards_from_);
  if (all_boards_from_ > context_.now + kFocusInterval)
    focus_timer_.set_if_idle(context_.now + kFocusInterval);
}

void Audience::close() {
  peers_.clear();
  changed_ = false;
  all_boards_timer_.cancel();
  focus_timer_.cancel();
}

const std::string& Audience::frame_of(std::size_t seat) {
  if (views_[seat].frame.empty()) encode_(seat, views_[seat].frame);
  return views_[seat].frame;
}

/// Unchanged boards go too: these frames may replace earlier ones that a slow peer never got.
void Audience::send_all_boards() {
  changed_ = false;
  all_boards_timer_.cancel();
  std::string joined;
  for (std::size_t seat = 0; seat < views_.size(); ++seat) {
    views_[seat].new_for_focus = false;
    if (!views_[seat].ended) joined += frame_of(seat);
  }
  const auto bytes = static_cast<Millis>(joined.size());
  all_boards_from_ = context_.now + std::max(kShortestBoardsInterval, bytes * kSecond / kBoardBytesPerSecond);
  const auto frames = std::make_shared<const std::string>(std::move(joined));
  for (const Peer* peer : peers_) context_.host.send(peer->id, frames, Slot::AllBoards);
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
