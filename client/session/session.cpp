#include "client/session/session.hpp"

#include <utility>

#include "client/session/session_parts.hpp"
#include "common/wire/values.hpp"

namespace tenwide::client {

Session::Session(SessionOptions options, std::unique_ptr<Transport> transport, Millis now)
    : parts_(std::make_unique<Parts>(std::move(options), std::move(transport), now)) {}

Session::~Session() {
  parts_->pause(true);
  parts_->send_inputs(true);
}

bool Session::update(Millis now) {
  return parts_->update(now);
}

void Session::wait(Millis most, int descriptor) {
  parts_->wait(most, descriptor);
}

void Session::receive(const pb::ServerMessage& message) {
  parts_->receive(message);
}

void Session::retry() {
  parts_->retry();
}

const Model& Session::model() const {
  return parts_->model();
}

std::optional<pb::Refusal> Session::take_refusal() {
  return parts_->take_refusal();
}

const rules::Board* Session::own_board() const {
  return parts_->own_board();
}

bool Session::paused() const {
  return parts_->paused();
}

bool Session::can_pause() const {
  return parts_->can_pause();
}

bool Session::cut_off() const {
  return parts_->cut_off();
}

bool Session::settled() const {
  return parts_->settled();
}

void Session::play(rules::Mode mode) {
  pb::ClientMessage request;
  request.mutable_play()->set_mode(wire::to_wire(mode));
  parts_->begin(Activity::Solo, request);
}

void Session::resume() {
  const pb::Resumable held = model().welcome.value_or(pb::Welcome()).resumable();
  pb::ClientMessage request;
  request.mutable_resume()->set_game_id(held.game_id());
  parts_->begin(held.room().empty() ? Activity::Solo : Activity::InRoom, request);
}

const rules::Board* Session::board_at(Millis when) {
  return parts_->board_at(when);
}

void Session::act(rules::Action action, Millis when) {
  parts_->act(action, when);
}

void Session::look_away() {
  parts_->pause(true);
}

void Session::pause(bool paused) {
  parts_->pause(paused);
}

void Session::resign() {
  parts_->resign();
}

void Session::mark_practice() {
  parts_->mark_practice();
}

void Session::leave() {
  parts_->leave();
}

void Session::watch(std::string_view name, bool wait) {
  pb::ClientMessage request;
  request.mutable_watch()->set_name(std::string(name));
  request.mutable_watch()->set_wait(wait);
  parts_->begin(Activity::Watching, request);
}

void Session::watch_game(std::string_view game_id) {
  if (!wire::is_game_id(game_id)) {
    return parts_->refuse(pb::ClientMessage::kWatch, pb::Refusal::NO_SUCH_GAME, "that is not a game's id");
  }
  pb::ClientMessage request;
  request.mutable_watch()->set_game_id(std::string(game_id));
  parts_->begin(Activity::Watching, request);
}

void Session::focus(std::size_t seat) {
  pb::ClientMessage request;
  request.mutable_focus()->set_seat(static_cast<std::uint32_t>(seat));
  parts_->tell(request);
}

void Session::request_top(rules::Mode mode, pb::View view, std::string_view player, bool follow) {
  pb::ClientMessage request;
  pb::TopRequest& top = *request.mutable_top();
  top.set_mode(wire::to_wire(mode));
  top.set_view(view);
  top.set_player(std::string(player));
  top.set_follow(follow);
  parts_->query(request);
}

void Session::request_games(std::uint32_t offset) {
  pb::ClientMessage request;
  request.mutable_games()->set_offset(offset);
  parts_->query(request);
}

void Session::request_rooms(std::uint32_t offset) {
  pb::ClientMessage request;
  request.mutable_rooms()->set_offset(offset);
  parts_->query(request);
}

void Session::download_replay(std::string_view game_id) {
  if (!wire::is_game_id(game_id)) {
    return parts_->refuse(pb::ClientMessage::kReplay, pb::Refusal::NO_SUCH_REPLAY, "that is not a game's id");
  }
  pb::ClientMessage request;
  request.mutable_replay()->set_game_id(std::string(game_id));
  parts_->query(request);
}

void Session::create_room(std::string_view name, rules::Mode mode, std::uint32_t capacity, bool by_code) {
  pb::ClientMessage request;
  pb::CreateRoom& room = *request.mutable_create_room();
  room.set_name(std::string(name));
  room.set_mode(wire::to_wire(mode));
  room.set_capacity(capacity);
  room.set_by_code(by_code);
  parts_->begin(Activity::InRoom, request);
}

void Session::join_room(std::string_view name_or_code, bool ready, std::optional<rules::Mode> create) {
  pb::ClientMessage request;
  pb::JoinRoom& join = *request.mutable_join_room();
  join.set_name(std::string(name_or_code));
  join.set_ready(ready);
  if (create) join.set_create(wire::to_wire(*create));
  parts_->begin(Activity::InRoom, request);
}

void Session::watch_room(std::string_view name_or_code) {
  pb::ClientMessage request;
  request.mutable_join_room()->set_name(std::string(name_or_code));
  request.mutable_join_room()->set_watch(true);
  parts_->begin(Activity::InRoom, request);
}

void Session::quick_match() {
  pb::ClientMessage request;
  request.mutable_quick_match();
  parts_->begin(Activity::Queueing, request);
}

void Session::set_ready(bool ready) {
  pb::ClientMessage request;
  request.mutable_ready()->set_ready(ready);
  parts_->tell(request);
}

void Session::start_match() {
  pb::ClientMessage request;
  request.mutable_start_match();
  parts_->tell(request);
}

void Session::remove_member(std::uint32_t member) {
  pb::ClientMessage request;
  request.mutable_remove_member()->set_member(member);
  parts_->tell(request);
}

void Session::add_bot(pb::BotLevel level, std::uint32_t pieces_per_minute) {
  pb::ClientMessage request;
  request.mutable_add_bot()->set_level(level);
  request.mutable_add_bot()->set_pieces_per_minute(pieces_per_minute);
  parts_->tell(request);
}

void Session::say(std::string_view text) {
  pb::ClientMessage request;
  request.mutable_say()->set_text(std::string(text));
  parts_->tell(request);
}

void Session::mute(const std::string& name, bool muted) {
  parts_->mute(name, muted);
}

}  // namespace tenwide::client
