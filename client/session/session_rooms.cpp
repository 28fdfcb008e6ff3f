// A session's requests about rooms.
#include "client/session/session.hpp"
#include "client/session/session_impl.hpp"
#include "common/wire/ruleset.hpp"

namespace tenwide::client {

void Session::create_room(std::string_view name, const rules::ModeId& mode, std::uint32_t capacity,
                          bool by_code, const pb::RoomRules& rules) {
  pb::ClientMessage request;
  pb::CreateRoom& room = *request.mutable_create_room();
  room.set_name(std::string(name));
  *room.mutable_mode_id() = wire::to_wire(mode);
  room.set_capacity(capacity);
  room.set_by_code(by_code);
  if (rules.ByteSizeLong() > 0) *room.mutable_rules() = rules;
  impl_->start(state::InRoom{}, request);
}

void Session::join_room(std::string_view name_or_code, bool ready,
                        const std::optional<rules::ModeId>& create) {
  pb::ClientMessage request;
  pb::JoinRoom& join = *request.mutable_join_room();
  join.set_name(std::string(name_or_code));
  join.set_ready(ready);
  if (create) *join.mutable_create_id() = wire::to_wire(*create);
  impl_->start(state::InRoom{}, request);
}

void Session::watch_room(std::string_view name_or_code) {
  pb::ClientMessage request;
  request.mutable_join_room()->set_name(std::string(name_or_code));
  request.mutable_join_room()->set_watch(true);
  impl_->start(state::InRoom{}, request);
}

void Session::quick_match() {
  pb::ClientMessage request;
  request.mutable_quick_match();
  impl_->start(state::Queued{}, request);
}

void Session::set_ready(bool ready) {
  pb::ClientMessage request;
  request.mutable_ready()->set_ready(ready);
  impl_->send(request);
}

void Session::start_match() {
  pb::ClientMessage request;
  request.mutable_start_match();
  impl_->send(request);
}

void Session::remove_member(std::uint32_t member) {
  pb::ClientMessage request;
  request.mutable_remove_member()->set_member(member);
  impl_->send(request);
}

void Session::add_bot(pb::BotLevel level, std::uint32_t pieces_per_minute) {
  pb::ClientMessage request;
  request.mutable_add_bot()->set_level(level);
  request.mutable_add_bot()->set_pieces_per_minute(pieces_per_minute);
  impl_->send(request);
}

void Session::say(std::string_view text) {
  pb::ClientMessage request;
  request.mutable_say()->set_text(std::string(text));
  impl_->send(request);
}

void Session::mute(const std::string& name, bool muted) {
  if (muted) {
    impl_->model.muted.insert(name);
    impl_->activities.remove_chat_of(name);
  } else {
    impl_->model.muted.erase(name);
  }
  impl_->changed = true;
}

void Session::quick_match_against_bot() {
  pb::ClientMessage request;
  request.mutable_quick_match()->set_against_bot(true);
  if (impl_->server_takes(request)) impl_->start(state::InRoom{}, request);
}

void Session::sit_out() {
  pb::ClientMessage request;
  request.mutable_ready()->set_sit_out(true);
  impl_->send(request);
}

void Session::set_rules(const pb::RoomRules& rules, const rules::ModeId& mode, std::uint32_t capacity) {
  pb::ClientMessage request;
  pb::SetRules& change = *request.mutable_set_rules();
  *change.mutable_rules() = rules;
  if (!mode.key.empty()) *change.mutable_mode_id() = wire::to_wire(mode);
  change.set_capacity(capacity);
  impl_->send(request);
}

void Session::set_team(std::uint32_t member, std::uint32_t team) {
  pb::ClientMessage request;
  request.mutable_set_member()->set_member(member);
  request.mutable_set_member()->set_team(team);
  impl_->send(request);
}

void Session::set_handicap(std::uint32_t member, const pb::Handicap& handicap) {
  pb::ClientMessage request;
  request.mutable_set_member()->set_member(member);
  *request.mutable_set_member()->mutable_handicap() = handicap;
  impl_->send(request);
}

void Session::hold_start(bool held) {
  pb::ClientMessage request;
  request.mutable_hold_start()->set_held(held);
  impl_->send(request);
}

void Session::end_match() {
  pb::ClientMessage request;
  request.mutable_end_match();
  impl_->send(request);
}

void Session::hand_over(std::uint32_t member) {
  pb::ClientMessage request;
  request.mutable_hand_over()->set_member(member);
  impl_->send(request);
}

void Session::choose_target(std::size_t seat) {
  auto& table = impl_->model.table;
  if (!table || seat >= table->seats.size()) return;
  table->target = seat;
  impl_->changed = true;
  pb::ClientMessage request;
  request.mutable_target()->set_seat(static_cast<std::uint32_t>(seat));
  impl_->send(request);
}

}  // namespace tenwide::client
