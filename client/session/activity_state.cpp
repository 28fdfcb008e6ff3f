#include "client/session/activity_state.hpp"

#include <cstddef>
#include <utility>

#include "common/wire/refusal.hpp"

namespace tenwide::client {
namespace {

constexpr std::size_t kMostUnsentRequests = 32;

struct ActivityOfState {
  Activity operator()(state::Idle /*unused*/) const { return Activity::Idle; }
  Activity operator()(state::Solo /*unused*/) const { return Activity::Solo; }
  Activity operator()(state::Queued /*unused*/) const { return Activity::Queueing; }
  Activity operator()(state::InRoom /*unused*/) const { return Activity::InRoom; }
  Activity operator()(state::Watching /*unused*/) const { return Activity::Watching; }
};

/// Whether what the server keeps for this name is what `request` would have given it.
bool results_from(const pb::Resumable& resumable, const pb::ClientMessage& request,
                  const ServerModes& modes) {
  if (request.has_play())
    return resumable.room().empty() && resumable.lines() == 0 &&
           modes.same_mode(resumable.mode_id(), request.play().mode_id());
  return !resumable.room().empty() && !request.has_watch() && !request.join_room().watch();
}

}  // namespace

ActivityState::ActivityState(const ActivityServices& services, ActivityView& view, ConnectionState state,
                             pb::ClientMessage request)
    : services_(services), view_(&view), request_(std::move(request)) {
  view = {};
  set_state(state);
  if (!is<state::Idle>()) request_id_ = services_.connection.send(request_);
}

bool ActivityState::established() const {
  const ServerConnection& connection = services_.connection;
  return !is<state::Idle>() && connection.online() && !connection.pending(request_id_) &&
         (!own_game_ || (own_game_->board() != nullptr && !own_game_->resuming()));
}

std::optional<std::string> ActivityState::place() const {
  if (is_room_member()) return "";
  if (own_game_ && own_game_->playing()) return view_->table->game_id;
  return std::nullopt;
}

Urgency ActivityState::urgency() const {
  const bool playing = own_game_ && own_game_->playing();
  if (playing && !own_game_->can_pause()) return Urgency::High;
  if (is_room_member() && view_->room->state.phase() == pb::PHASE_COUNTDOWN) return Urgency::High;
  return playing && !own_game_->paused() ? Urgency::Medium : Urgency::Low;
}

void ActivityState::hide() {
  show_in(hidden_view_);
}

void ActivityState::show_in(ActivityView& view) {
  view = std::exchange(*view_, {});
  view_ = &view;
}

void ActivityState::act(rules::Action action, rules::Keying keying) {
  if (own_game_ && !resign_wanted_) own_game_->act(action, keying);
}

void ActivityState::resign() {
  const bool game_on_its_way =
      !view_->table && !view_->room && (request_.has_play() || request_.has_resume());
  if (own_game_ ? own_game_->over() : !game_on_its_way) return;
  resign_wanted_ = true;
  send_practice_and_resign();
}

void ActivityState::mark_practice() {
  auto* const solo = std::get_if<state::Solo>(&state_);
  if (solo == nullptr || std::exchange(solo->practice, true)) return;
  send_practice_and_resign();
  if (view_->table) view_->table->practice = true;
}

void ActivityState::send(const pb::ClientMessage& request) {
  if (services_.connection.online()) {
    services_.connection.send(request);
  } else if (unsent_.size() < kMostUnsentRequests) {
    unsent_.push_back(request);
  }
}

void ActivityState::remove_chat_of(const std::string& name) {
  if (view_->room)
    std::erase_if(view_->room->chat,
                  [&](const ChatLine& line) { return line.name == name && !line.announced; });
}

void ActivityState::on_welcome(const pb::Resumable* resumable) {
  if (own_game_ || is_room_member()) {
    resume_place(resumable);
  } else if (!is<state::Idle>()) {
    request_again(resumable);
  }
  for (const pb::ClientMessage& request : std::exchange(unsent_, {})) send(request);
}

void ActivityState::set_state(ConnectionState state) {
  state_ = state;
  view_->activity = std::visit(ActivityOfState(), state_);
}

void ActivityState::become_idle() {
  drop_table();
  view_->waiting = false;
  view_->room.reset();
  request_.Clear();
  unsent_.clear();
  set_state(state::Idle{});
}

void ActivityState::drop_table() {
  view_->table.reset();
  own_game_.reset();
  resign_wanted_ = false;
}

void ActivityState::send_resume(const std::string& game_id) {
  pb::ClientMessage request;
  request.mutable_resume()->set_game_id(game_id);
  request_id_ = services_.connection.send(std::move(request));
}

/// Whichever of the two the player has asked for. They are sent again over each new link.
void ActivityState::send_practice_and_resign() {
  if (own_game_ && own_game_->resuming()) return;
  pb::ClientMessage request;
  if (const auto* const solo = std::get_if<state::Solo>(&state_); solo != nullptr && solo->practice) {
    request.mutable_practice();
    services_.connection.send(request);
  }
  if (resign_wanted_) {
    if (own_game_) own_game_->catch_server_up();
    request.mutable_resign();
    services_.connection.send(request);
  }
}

/// Returns to a solo game, or to a place in a room.
void ActivityState::resume_place(const pb::Resumable* resumable) {
  const auto& table = view_->table;
  const bool in_room = view_->room.has_value();
  const bool saving_is_final = table && table->saving && table->saving->state() != pb::Saving::NOT_YET;
  if (!in_room && saving_is_final) return;
  if (resumable != nullptr && resumable->room().empty() == in_room) {
    // The name has gone on to something else, on another connection, and resuming would take that away.
    return on_refused(wire::refusal_of(pb::ClientMessage::kResume, pb::Refusal::NOTHING_TO_RESUME,
                                       "there is no game to resume; it has ended")
                          .refusal());
  }
  send_resume(own_game_ && !saving_is_final ? table->game_id : "");
  if (!table || table->result) return;
  if (own_game_ && (!in_room || resumable == nullptr || resumable->game_id() == table->game_id))
    return own_game_->expect_resume();
  // The match may have ended meanwhile, and then nothing more would be heard of it.
  missed_game_ = table->game_id;
  drop_table();
}

void ActivityState::request_again(const pb::Resumable* resumable) {
  // The link may have dropped between the server's taking the request and its answer.
  if (request_id_ != 0 && resumable != nullptr && results_from(*resumable, request_, services_.modes)) {
    send_resume(resumable->game_id());
  } else {
    if (request_.has_watch() && view_->table) request_.mutable_watch()->set_wait(true);
    if (view_->room) drop_table();
    request_id_ = services_.connection.send(request_);
  }
  send_practice_and_resign();
}

}  // namespace tenwide::client
