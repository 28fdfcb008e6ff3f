#pragma once

#include <algorithm>
#include <cstdint>

#include "client/session/model.hpp"

/// Questions about the room that a client is in.
namespace tenwide::ui {

/// Null if they have left.
inline const pb::Room::Member* find_member(const pb::Room& room, std::uint32_t id) {
  const auto found = std::ranges::find(room.members(), id, &pb::Room::Member::id);
  return found == room.members().end() ? nullptr : &*found;
}

inline bool set_under_way(const pb::Room& room) {
  return room.has_set() && !room.set().has_winner();
}

/// The member's seat in the match under way, or null.
inline const client::Seat* seat_of(const client::Model& model, std::uint32_t id) {
  const pb::Room::Member* member = find_member(model.room->state, id);
  if (member == nullptr || !model.table || model.table->result) return nullptr;
  // Release 1.0 does not say which member has a seat.
  const auto seat = std::ranges::find_if(model.table->seats, [&](const client::Seat& one) {
    return one.member != 0 ? one.member == id : one.name == member->name();
  });
  return seat == model.table->seats.end() ? nullptr : &*seat;
}

/// They have a seat, and their game is not over.
inline bool in_play(const client::Model& model, std::uint32_t id) {
  const client::Seat* seat = seat_of(model, id);
  return seat != nullptr && !(seat->board && seat->board->over());
}

}  // namespace tenwide::ui
