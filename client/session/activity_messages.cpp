// How the server's messages change an activity and its view.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "client/session/activity_state.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/snapshot.hpp"

namespace tenwide::client {
namespace {

constexpr std::size_t kChatLines = 100;
constexpr std::size_t kAttacksKept = 32;

Table table_from(const pb::Table& message) {
  Table table{.game_id = message.game_id(), .ruleset = *wire::from_wire(message.ruleset())};
  for (const pb::Table::Seat& seat : message.seats()) {
    table.seats.push_back({.name = seat.name(),
                           .bot = seat.bot(),
                           .member = seat.member(),
                           .team = seat.team(),
                           .handicap = seat.handicap(),
                           .ruleset = rules::with_handicap(table.ruleset, wire::from_wire(seat.handicap()))});
  }
  table.room_rules = message.room_rules();
  if (message.has_set()) table.set = message.set();
  if (message.has_own_seat()) table.own_seat = message.own_seat();
  if (message.has_followed_seat()) table.followed_seat = message.followed_seat();
  return table;
}

/// The last board of a solo game comes just before its result.
bool has_ended(const Table& solo_game) {
  const auto& board = solo_game.seats.front().board;
  return solo_game.result || (board && board->over());
}

std::optional<rules::KeyCounts> key_counts_in(const pb::Snapshot& snapshot) {
  if (!snapshot.has_keys()) return std::nullopt;
  const auto bounded = [](std::uint32_t count) { return static_cast<int>(std::min(count, 1U << 30)); };
  return rules::KeyCounts{bounded(snapshot.keys().presses()), bounded(snapshot.keys().faults())};
}

bool is_another_pairing(const pb::Room& before, const pb::Room& after) {
  return before.name() != after.name() ||
         std::ranges::any_of(after.members(), [&](const pb::Room::Member& member) {
           return std::ranges::count(before.members(), member.name(), &pb::Room::Member::name) == 0;
         });
}

}  // namespace

void ActivityState::on_message(const pb::ServerMessage& message) {
  using Kind = pb::ServerMessage;
  if (is<state::Idle>()) return;
  switch (message.kind_case()) {
    case Kind::kTable: return on_table(message.table());
    case Kind::kSnapshot: return on_snapshot(message.snapshot());
    case Kind::kBoardChanges: return on_board_changes(message.board_changes());
    case Kind::kResult: return on_result(message.result());
    case Kind::kAttack: return on_attack(message.attack());
    case Kind::kRoom: return on_room(message.room());
    case Kind::kChat: return add_to_chat({message.chat().name(), message.chat().text()});
    case Kind::kNotice:
      if (message.notice().kind() == pb::Notice::SAID && !message.notice().text().empty())
        add_to_chat({message.notice().name(), message.notice().text(), true});
      return;
    case Kind::kAudience:
      if (view_->table) view_->table->watchers = message.audience().watchers();
      if (own_game_) own_game_->set_watched(message.audience().watchers() > 0);
      return;
    case Kind::kWaiting:
      view_->waiting = true;
      if (!own_game_ && view_->table && !view_->table->result) drop_table();
      return;
    case Kind::kJoined:
      if (!is<state::Watching>()) set_state(state::InRoom{message.joined().member()});
      view_->waiting = false;
      return;
    case Kind::kLeft:
      if (message.left().closed()) {
        services_.refusals.add(pb::ClientMessage::KIND_NOT_SET, pb::Refusal::NO_SUCH_ROOM,
                               "a moderator closed the room");
      } else if (message.left().removed()) {
        services_.refusals.add(pb::ClientMessage::KIND_NOT_SET, pb::Refusal::REMOVED_FROM_ROOM,
                               "the host removed you from the room");
      }
      return become_idle();
    default: return;
  }
}

void ActivityState::on_saving(const pb::Saving& saving) {
  if (view_->table && view_->table->game_id == saving.game_id()) view_->table->saving = saving;
  if (saving.game_id() == missed_game_) view_->missed_saving = saving;
}

void ActivityState::on_refused(const pb::Refusal& refusal) {
  // A solo game that was seen to end is resumed only to hear whether it was saved.
  if (is<state::Solo>() && view_->table && view_->table->result) return;
  if (refusal.request() == pb::ClientMessage::kResume)
    missed_game_ = own_game_ ? view_->table->game_id : request_.resume().game_id();
  become_idle();
  services_.refusals.add(refusal);
}

void ActivityState::on_table(const pb::Table& table) {
  Table next = table_from(table);
  auto& current = view_->table;
  auto* const solo = std::get_if<state::Solo>(&state_);
  view_->waiting = false;
  const bool same = current && current->game_id == next.game_id && current->own_seat == next.own_seat;
  const bool end_was_lost = same && solo != nullptr && has_ended(*current);
  if (end_was_lost) next.lost_ends = current->lost_ends + 1;
  if (same && !end_was_lost) {
    if (current->ruleset->id != next.ruleset->id || current->seats.size() != next.seats.size())
      return services_.connection.protocol_error("two different tables for one game");
    current->followed_seat = next.followed_seat;
  } else {
    if (current) {
      drop_table();
      if (solo != nullptr) solo->practice = false;
    }
    current = std::move(next);
    if (current->own_seat) {
      own_game_.emplace(services_.options, services_.connection, services_.inputs, *current->ruleset,
                        solo != nullptr);
    }
  }
  if (own_game_) own_game_->set_serial(table.serial());
  current->practice = table.practice() || (solo != nullptr && solo->practice);
}

void ActivityState::on_snapshot(const pb::Snapshot& snapshot) {
  auto& table = view_->table;
  if (!table || std::max(snapshot.seat(), snapshot.knocked_out_by()) >= table->seats.size())
    return services_.connection.protocol_error("a board for a seat that does not exist");
  Seat& seat = table->seats[snapshot.seat()];
  const auto board = wire::read_snapshot(snapshot, seat.ruleset);
  if (!board) return services_.connection.protocol_error("a board that the rules do not allow");
  if (table->own_seat == snapshot.seat()) {
    // A broadcast to the whole room has this seat too, without what prediction needs.
    if (!snapshot.has_ack() && !board->over()) return;
    if (snapshot.has_ack()) seat.keys = key_counts_in(snapshot);
    const bool resumed = own_game_->resuming();
    own_game_->on_snapshot(snapshot, *board);
    if (resumed && !board->over()) send_practice_and_resign();
  }
  seat.board = board;
  seat.paused = snapshot.paused();
  if (snapshot.has_knocked_out_by()) seat.knocked_out_by = snapshot.knocked_out_by();
}

void ActivityState::on_board_changes(const pb::BoardChanges& changes) {
  board_numbers_.resize(view_->table ? view_->table->seats.size() : 0);
  const auto changed = wire::apply_changes(changes, board_numbers_);
  if (!changed) return services_.connection.protocol_error("changes that fit no board");
  for (const std::size_t seat : *changed) {
    pb::Snapshot snapshot = wire::snapshot_of(board_numbers_[seat]);
    snapshot.set_seat(seat);
    on_snapshot(snapshot);
  }
}

void ActivityState::on_attack(const pb::Attack& attack) {
  auto& table = view_->table;
  if (!table || std::max(attack.from(), attack.to()) >= table->seats.size())
    return services_.connection.protocol_error("an attack for a seat that does not exist");
  auto& attacks = table->attacks;
  attacks.push_back({.from = attack.from(),
                     .to = attack.to(),
                     .rows = static_cast<int>(attack.rows()),
                     .number = attacks.empty() ? 1 : attacks.back().number + 1,
                     .heard_at = services_.connection.now()});
  if (attacks.size() > kAttacksKept) attacks.pop_front();
}

void ActivityState::on_result(const pb::Result& result) {
  auto& table = view_->table;
  if (!table || table->game_id != result.game_id() ||
      std::cmp_not_equal(table->seats.size(), result.standings_size())) {
    return services_.connection.protocol_error("the result of another game");
  }
  table->result = result;
  resign_wanted_ = false;
  if (own_game_) own_game_->on_result();
}

void ActivityState::on_room(const pb::Room& room) {
  auto& current = view_->room;
  if (current && room.quick() && is_another_pairing(current->state, room)) {
    // Nothing of the last opponent stays: neither the match nor the chat.
    current.reset();
    drop_table();
    view_->waiting = false;
  }
  if (!current) current.emplace();
  const auto* const in_room = std::get_if<state::InRoom>(&state_);
  current->state = room;
  current->own_member = in_room != nullptr ? in_room->member : 0;
  current->starts_at.reset();
  if (room.starts_in_ms() > 0) current->starts_at = services_.connection.now() + room.starts_in_ms();
}

void ActivityState::add_to_chat(ChatLine line) {
  if (!view_->room) return;
  auto& lines = view_->room->chat;
  if (lines.size() == kChatLines) lines.pop_front();
  lines.push_back(std::move(line));
}

}  // namespace tenwide::client
