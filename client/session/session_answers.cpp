#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/session/checks.hpp"
#include "client/session/own_names.hpp"
#include "client/session/session_parts.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"

namespace tenwide::client {
namespace {

constexpr std::size_t kChatLines = 100;

std::string key_of_name(std::string_view name) {
  return text::parse_name(name).value_or(text::Name{}).key;
}

bool begins_activity(std::uint32_t request) {
  using Kind = pb::ClientMessage;
  return request == Kind::kPlay || request == Kind::kResume || request == Kind::kWatch ||
         request == Kind::kCreateRoom || request == Kind::kJoinRoom || request == Kind::kQuickMatch;
}

bool is_another_pairing(const pb::Room& before, const pb::Room& after) {
  return before.name() != after.name() ||
         std::ranges::any_of(after.members(), [&](const pb::Room::Member& member) {
           return std::ranges::count(before.members(), member.name(), &pb::Room::Member::name) == 0;
         });
}

}  // namespace

void Session::Parts::receive(pb::ServerMessage message) {
  if (model_.link.state == LinkState::Failed || message.kind_case() == pb::ServerMessage::KIND_NOT_SET)
    return;
  changed_ = true;
  if (!check_and_clean(message)) {
    link_.fail_for_nonsense(
        fmt::format("a message of kind {} with an impossible value", +message.kind_case()));
  } else if (message.has_refusal()) {
    refused(message.refusal());
  } else if (message.has_welcome() == link_.online()) {
    link_.fail_for_nonsense("a message out of turn");
  } else {
    hear(message);
  }
  follow_link();
}

void Session::Parts::hear(pb::ServerMessage& message) {
  using Kind = pb::ServerMessage;
  switch (message.kind_case()) {
    case Kind::kWelcome: return welcomed(message.welcome());
    case Kind::kPong:
      link_.ponged(message.pong().token());
      if (link_.online() && link_.passed(leave_token_)) abandoned_.reset();
      return;
    case Kind::kSaving: return saved(message.saving());
    case Kind::kTop: return show_top(message.top());
    case Kind::kReplay: return add_replay_part(message.replay());
    case Kind::kGames:
      model_.games = std::move(*message.mutable_games());
      queries_.erase(Request::kGames);
      return;
    case Kind::kRooms:
      model_.rooms = std::move(*message.mutable_rooms());
      queries_.erase(Request::kRooms);
      return;
    default:
      if (model_.activity != Activity::Idle && link_.passed(leave_token_)) hear_of_activity(message);
  }
}

void Session::Parts::hear_of_activity(pb::ServerMessage& message) {
  using Kind = pb::ServerMessage;
  switch (message.kind_case()) {
    case Kind::kTable: return seat_at(message.table());
    case Kind::kSnapshot: return show(message.snapshot());
    case Kind::kResult: return conclude(message.result());
    case Kind::kRoom: return show_room(message.room());
    case Kind::kChat: return add_chat(message.chat());
    case Kind::kAudience:
      if (model_.table) model_.table->watchers = message.audience().watchers();
      return;
    case Kind::kWaiting:
      model_.waiting = true;
      if (!own_ && model_.table && !model_.table->result) model_.table.reset();
      return;
    case Kind::kJoined:
      if (model_.activity != Activity::Watching) model_.activity = Activity::InRoom;
      model_.waiting = false;
      joined_as_ = message.joined().member();
      return;
    case Kind::kLeft:
      if (message.left().removed()) {
        refuse(Request::KIND_NOT_SET, pb::Refusal::REMOVED_FROM_ROOM, "the host removed you from the room");
      }
      return become_idle();
    default: return;
  }
}

void Session::Parts::welcomed(const pb::Welcome& welcome) {
  if (welcome.protocol_version() != wire::kProtocolVersion) {
    return link_.fail_for_nonsense("a welcome in another version of the protocol");
  }
  if (welcome.rules_revision() != rules::kRulesRevision && std::exchange(options_.predict, false)) {
    // The hello asked for a trail, which without prediction would only show the game late.
    return link_.open(model_.link.state);
  }
  model_.welcome = welcome;
  link_.welcomed();
  take_up_again();
}

void Session::Parts::refused(const pb::Refusal& refusal) {
  if (refusal.fatal() || !link_.online()) {
    return link_.fail({Failure::Cause::Refused, refusal.text(), refusal.code()});
  }
  if (refusal.request() == Request::kPing) return link_.ping_refused();
  if (refusal.request() > Request::kFocus)
    return refuse(Request::KIND_NOT_SET, refusal.code(), refusal.text());
  const auto request = static_cast<Request::KindCase>(refusal.request());
  if (begins_activity(request)) {
    if (!link_.passed(leave_token_)) return;
    // A solo game that was seen to end is resumed only to hear whether it was saved.
    if (model_.activity == Activity::Solo && model_.table && model_.table->result) return;
    if (request == Request::kResume) missed_game_ = own_ ? model_.table->game_id : intent_.resume().game_id();
    become_idle();
  }
  if (request == Request::kPause && own_) own_->pause_wanted = own_seat()->paused;
  if (request == Request::kReplay) model_.download.reset();
  queries_.erase(request);
  refuse(request, refusal.code(), refusal.text());
}

void Session::Parts::seat_at(const pb::Table& table) {
  Table seated{.game_id = table.game_id(), .mode = *wire::from_wire(table.mode())};
  for (const pb::Table::Seat& seat : table.seats()) seated.seats.push_back({seat.name(), seat.bot()});
  if (table.has_own_seat()) seated.own_seat = table.own_seat();
  if (table.has_followed_seat()) seated.followed_seat = table.followed_seat();
  serial_ = table.serial();
  model_.waiting = false;

  auto& current = model_.table;
  if (current && current->game_id == seated.game_id && current->own_seat == seated.own_seat) {
    if (current->mode != seated.mode || current->seats.size() != seated.seats.size()) {
      return link_.fail_for_nonsense("two different tables for one game");
    }
    current->followed_seat = seated.followed_seat;
  } else {
    if (current) resign_wanted_ = practice_wanted_ = false;
    current = std::move(seated);
    own_.reset();
    if (current->own_seat) own_.emplace(options_.predict);
  }
  current->practice = table.practice() || practice_wanted_;
}

void Session::Parts::show(const pb::Snapshot& snapshot) {
  if (!model_.table || snapshot.seat() >= model_.table->seats.size()) {
    return link_.fail_for_nonsense("a board for a seat that does not exist");
  }
  const auto board = wire::read_snapshot(snapshot, model_.table->mode);
  if (!board) return link_.fail_for_nonsense("a board that the rules do not allow");
  const bool own = model_.table->own_seat == snapshot.seat();
  // A broadcast to the whole room has this seat too, without what prediction needs.
  if (own && !snapshot.has_ack() && !board->over()) return;
  if (own) show_own(snapshot, *board);
  Seat& seat = model_.table->seats[snapshot.seat()];
  seat.board = board;
  seat.paused = snapshot.paused();
}

void Session::Parts::show_own(const pb::Snapshot& snapshot, const rules::Board& board) {
  const bool resumed = own_->predictor.resuming();
  const bool first = !own_seat()->board;
  // A person finds a paused game as the server had it, without the moves that were made into a dead link.
  if (resumed && snapshot.paused() && !options_.unpause_on_resume) own_->predictor.drop_inputs();
  own_->predictor.correct(snapshot, board, link_.now());
  if (board.over() || !(resumed || first)) return;
  if (snapshot.paused() && !options_.unpause_on_resume) own_->pause_wanted = true;
  if (own_->pause_wanted != snapshot.paused()) send_pause();
  if (resumed) send_wishes();
}

void Session::Parts::conclude(const pb::Result& result) {
  auto& table = model_.table;
  if (!table || table->game_id != result.game_id() ||
      table->seats.size() != static_cast<std::size_t>(result.standings_size())) {
    return link_.fail_for_nonsense("the result of another game");
  }
  table->result = result;
  resign_wanted_ = false;
}

void Session::Parts::saved(const pb::Saving& saving) {
  if (model_.table && model_.table->game_id == saving.game_id()) model_.table->saving = saving;
  if (saving.game_id() == missed_game_) model_.missed_saving = saving;
}

void Session::Parts::show_top(const pb::Top& top) {
  const std::string player = key_of_name(top.player());
  if (std::ranges::count(options_.other_names, player, &text::Name::key) > 0) other_names_tops_[player] = top;
  const auto asked = queries_.find(Request::kTop);
  if (asked == queries_.end()) return;
  const pb::TopRequest& request = asked->second.top();
  const bool latest = top.mode() == request.mode() && player == key_of_name(request.player()) &&
                      (top.view() == request.view() || !request.player().empty());
  if (!latest) return;
  const bool own = options_.name && player == options_.name->key && !other_names_tops_.empty();
  model_.top = own ? merged_top(top, other_names_tops_) : top;
  if (!request.follow()) queries_.erase(asked);
}

void Session::Parts::add_replay_part(const pb::ReplayPart& part) {
  auto& download = model_.download;
  if (!download || download->game_id != part.game_id() || download->bytes.size() != part.offset()) return;
  if (part.offset() > 0 && part.total() != download->total) {
    return link_.fail_for_nonsense("a replay whose size changes");
  }
  download->total = part.total();
  download->bytes += part.data();
  download->done = download->bytes.size() == download->total;
  queries_.erase(Request::kReplay);
  if (download->done) return;
  Request request;
  request.mutable_replay()->set_game_id(part.game_id());
  request.mutable_replay()->set_offset(static_cast<std::uint32_t>(download->bytes.size()));
  query(request);
}

void Session::Parts::show_room(const pb::Room& room) {
  if (model_.room && room.quick() && is_another_pairing(model_.room->state, room)) forget_opponent();
  if (!model_.room) model_.room.emplace();
  model_.room->state = room;
  model_.room->own_member = joined_as_;
  model_.room->starts_at.reset();
  if (room.starts_in_ms() > 0) model_.room->starts_at = link_.now() + room.starts_in_ms();
}

void Session::Parts::forget_opponent() {
  model_.room.reset();
  model_.table.reset();
  model_.waiting = false;
  own_.reset();
  resign_wanted_ = false;
}

void Session::Parts::add_chat(const pb::Chat& chat) {
  if (!model_.room || model_.muted.contains(chat.name())) return;
  auto& lines = model_.room->chat;
  if (lines.size() == kChatLines) lines.pop_front();
  lines.push_back({chat.name(), chat.text()});
}

}  // namespace tenwide::client
