#include "client/ui/screens/watcher.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {
namespace {

constexpr Millis kAskAgainAfter = 3000;

bool game_is_on(const client::Model& model) {
  return model.table && !model.table->result;
}

}  // namespace

void Watcher::update(Context& context) {
  const client::Model& model = context.model();
  if (!asked_for_) return ask(context);
  if (model.activity == client::Activity::Idle) return on_idle(context);
  if (model.room || model.table || model.waiting) refusal_.reset();
  if (model.room) return note_room(context, model.room->state);
  if (!follows_a_name()) return;
  if (game_is_on(model)) room_ = RoomState::Unseen;
  // Asking empties the screen for a moment, so it waits while the chosen player can be seen anyway.
  if (followed_ != *asked_for_ && !(game_is_on(model) && chosen_seat(*model.table))) ask(context);
}

bool Watcher::refused(const pb::Refusal& refusal) {
  const bool own =
      refusal.request() == pb::ClientMessage::kWatch || refusal.request() == pb::ClientMessage::kJoinRoom;
  if (own) refusal_ = refusal;
  return own;
}

void Watcher::choose(const SeatView& seat) {
  target_.player = seat.name;
  chosen_was_member_ = false;
  // The server's own bots share their names, and cannot be followed.
  if (!seat.bot) followed_ = seat.name;
}

std::optional<std::size_t> Watcher::chosen_seat(const client::Table& table) const {
  const auto seat = std::ranges::find_if(table.seats, [&](const auto& one) { return is_chosen(one.name); });
  if (seat == table.seats.end()) return std::nullopt;
  return static_cast<std::size_t>(seat - table.seats.begin());
}

bool Watcher::game_is_over() const {
  return !target_.game.empty() && refusal_ && refusal_->code() == pb::Refusal::NO_SUCH_GAME;
}

std::string Watcher::absence(const client::Model& model) const {
  const bool no_room = refusal_ && refusal_->code() == pb::Refusal::NO_SUCH_ROOM;
  if (refusal_ && !no_room) return game_is_over() ? "" : explain(refusal_->code(), refusal_->text());
  const bool closed = room_ == RoomState::Closed;
  if (follows_a_name() && !game_is_on(model) && (closed || model.waiting || model.table)) {
    return closed ? tr("The room has closed. Waiting for {} to play…", isolated(followed_))
                  : tr("Waiting for {} to play…", isolated(followed_));
  }
  if (closed) return tr("The room has closed.");
  return no_room ? tr("This room is not open. It will appear here if it opens.") : "";
}

LaunchOptions Watcher::link(const client::Model& model) const {
  if (!follows_a_name()) {
    return {.watch = target_.player,
            .room = target_.room,
            .game = target_.game,
            .spectate = !target_.room.empty()};
  }
  const bool shows_a_bot = followed_ != target_.player && model.table && chosen_seat(*model.table);
  if (shows_a_bot) return {.watch = target_.player, .game = model.table->game_id};
  return {.watch = followed_};
}

bool Watcher::is_chosen(std::string_view name) const {
  if (target_.player.empty() || name == target_.player) return !target_.player.empty();
  const auto chosen = text::parse_name(target_.player);
  const auto other = text::parse_name(name);
  return chosen && other && chosen->key == other->key;
}

void Watcher::ask(Context& context) {
  asked_for_ = followed_;
  asked_at_ = context.now;
  if (!target_.room.empty()) {
    context.session().watch_room(target_.room);
  } else if (!target_.game.empty()) {
    context.session().watch_game(target_.game);
  } else {
    context.session().watch(followed_, true);
  }
  context.redraw_in(0);
}

void Watcher::follow_from_room(Context& context) {
  target_ = {.player = followed_};
  refusal_.reset();
  ask(context);
}

void Watcher::note_room(Context& context, const pb::Room& room) {
  room_ = RoomState::Open;
  const auto member =
      std::ranges::find_if(room.members(), [&](const auto& one) { return is_chosen(one.name()); });
  if (member != room.members().end()) {
    chosen_was_member_ = true;
    // A quick match has none of the server's bots.
    followed_ = member->bot() && !room.quick() ? "" : member->name();
    return;
  }
  // A follower stays at a public room's match until the player starts another, but cannot see a code room's.
  const bool would_miss_the_end = !room.code().empty() && game_is_on(context.model());
  if (chosen_was_member_ && !followed_.empty() && !would_miss_the_end) follow_from_room(context);
}

void Watcher::on_idle(Context& context) {
  if (room_ == RoomState::Open && !target_.room.empty()) {
    room_ = RoomState::Closed;
    context.redraw_in(0);
  }
  const bool no_room = refusal_ ? refusal_->code() == pb::Refusal::NO_SUCH_ROOM : room_ == RoomState::Closed;
  if (no_room && !target_.room.empty() && !followed_.empty()) return follow_from_room(context);
  const bool may_change = !refusal_ || no_room || refusal_->code() == pb::Refusal::TOO_FAST;
  if (may_change && context.now >= asked_at_ + kAskAgainAfter) ask(context);
}

}  // namespace tenwide::ui
