#include "client/session/session_parts.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/refusal.hpp"

namespace tenwide::client {
namespace {

/// Inputs are paced under a server's default of 200 a second, with half of its burst left for stalls.
constexpr Millis kInputCost = 6;
constexpr Millis kInputBurst = 1000;
/// An input takes at most 21 bytes, so this many fit in a frame.
constexpr int kInputsInAFrame = 128;
constexpr int kMessagesInAnUpdate = 2000;
constexpr std::size_t kMostKept = 32;

rules::Board figures_of(rules::Board board) {
  board.field = rules::Field(board.field.height());
  board.falling.reset();
  board.next.clear();
  board.held.reset();
  board.last_lock.reset();
  return board;
}

/// Whether what the server holds for this name is what `request` would have given it.
bool grants(const pb::Resumable& held, const pb::ClientMessage& request) {
  if (request.has_play())
    return held.room().empty() && held.lines() == 0 && held.mode() == request.play().mode();
  return !held.room().empty() && !request.has_watch() && !request.join_room().watch();
}

}  // namespace

Session::Parts::Parts(SessionOptions options, std::unique_ptr<Transport> transport, Millis now)
    : options_(std::move(options)),
      link_(options_, model_.link, std::move(transport), now),
      inputs_paid_until_(now) {}

bool Session::Parts::update(Millis now) {
  const auto link_before = std::pair(model_.link.state, model_.link.stalled);
  link_.set_time(now);
  for (int count = 0; count < kMessagesInAnUpdate; ++count) {
    auto message = link_.next();
    if (!message) break;
    const bool result = message->has_result();
    receive(std::move(*message));
    if (result) break;
  }
  link_.keep_up(pace());
  follow_link();
  board_at(now);
  send_inputs(false);
  return std::exchange(changed_, false) || link_before != std::pair(model_.link.state, model_.link.stalled);
}

void Session::Parts::wait(Millis most, int descriptor) {
  send_inputs(false);
  if (own_) {
    most = std::min(most, own_->predictor.quiet_for().value_or(most));
    if (own_->predictor.has_unsent() && link_.online()) most = std::min(most, 10 * kInputCost);
  }
  link_.wait(most, descriptor);
}

void Session::Parts::retry() {
  if (model_.link.state == LinkState::Failed) link_.open(LinkState::Connecting);
  if (model_.link.state == LinkState::Reconnecting) link_.open(LinkState::Reconnecting);
  changed_ = true;
}

std::optional<pb::Refusal> Session::Parts::take_refusal() {
  if (refusals_.empty()) return std::nullopt;
  pb::Refusal oldest = std::move(refusals_.front());
  refusals_.pop_front();
  return oldest;
}

void Session::Parts::refuse(Request::KindCase request, pb::Refusal::Code code, const std::string& text) {
  if (refusals_.size() == kMostKept) refusals_.pop_front();
  refusals_.push_back(wire::refusal_of(request, code, text).refusal());
  changed_ = true;
}

const Seat* Session::Parts::own_seat() const {
  return own_ ? &model_.table->seats[*model_.table->own_seat] : nullptr;
}

bool Session::Parts::playing() const {
  return own_ && own_seat()->board && !own_seat()->board->over() && !model_.table->result;
}

const rules::Board* Session::Parts::own_board() const {
  if (!own_) return nullptr;
  return paused() ? &own_->figures : own_->predictor.board();
}

bool Session::Parts::can_pause() const {
  return playing() && model_.activity == Activity::Solo && rules::rules_of(model_.table->mode).pausable;
}

bool Session::Parts::paused() const {
  return can_pause() && (own_->pause_wanted || own_seat()->paused || !link_.passed(own_->unpause_token) ||
                         !link_.online() || own_->predictor.resuming());
}

Pace Session::Parts::pace() const {
  if (playing() && !can_pause()) return Pace::Urgent;
  const auto& room = model_.room;
  if (room && room->own_member != 0 && room->state.phase() == pb::PHASE_COUNTDOWN) return Pace::Urgent;
  return playing() && !paused() ? Pace::Lively : Pace::Resting;
}

/// Call it after anything that may change `paused` or `cut_off`.
void Session::Parts::follow_link() {
  if (!own_) return;
  Predictor& predictor = own_->predictor;
  const Millis overdue = std::max(link_.overdue(), predictor.unacked_for(link_.now()));
  const bool silent =
      overdue > wire::kLongestTrail + link_.best_ping() || (cut_off() && predictor.resuming());
  const bool frozen = silent && options_.predict && playing() && !paused();
  changed_ = changed_ || frozen != cut_off();
  predictor.set_frozen(frozen);
  predictor.set_running(!paused(), link_.now());
  if (paused()) own_->figures = figures_of(*own_->predictor.board());
}

const rules::Board* Session::Parts::board_at(Millis when) {
  link_.set_time(when);
  if (!own_ || paused() || cut_off()) return nullptr;
  changed_ = own_->predictor.advance(link_.now()) || changed_;
  return own_->predictor.board();
}

void Session::Parts::act(rules::Action action, Millis when) {
  link_.set_time(when);
  if (!playing() || own_->pause_wanted || resign_wanted_) return;
  changed_ = own_->predictor.act(action, link_.now()) || changed_;
}

void Session::Parts::send_inputs(bool all) {
  if (!own_ || !link_.online() || own_->predictor.resuming() || (paused() && !all)) return;
  inputs_paid_until_ = std::max(inputs_paid_until_, link_.now());
  const auto may_send = [&] {
    return own_->predictor.has_unsent() &&
           (all || inputs_paid_until_ < link_.now() + kInputBurst * kInputCost);
  };
  while (may_send()) {
    Request request;
    pb::Inputs& inputs = *request.mutable_inputs();
    inputs.set_table(serial_);
    for (; may_send() && inputs.inputs_size() < kInputsInAFrame; inputs_paid_until_ += kInputCost) {
      own_->predictor.take_unsent(*inputs.add_inputs());
    }
    link_.send(request);
  }
}

void Session::Parts::pause(bool wanted) {
  if (!can_pause() || own_->pause_wanted == wanted) return;
  if (!paused()) {
    // The server stops its clock at the board's time, so the board must first be brought up to this moment.
    own_->predictor.mark_time(link_.now());
    send_inputs(true);
  }
  own_->pause_wanted = wanted;
  if (!own_->predictor.resuming()) send_pause();
  follow_link();
  changed_ = true;
}

void Session::Parts::send_pause() {
  Request request;
  request.mutable_pause()->set_paused(own_->pause_wanted);
  link_.send(request);
  if (!own_->pause_wanted) own_->unpause_token = link_.ping();
}

void Session::Parts::resign() {
  const bool game_on_its_way = !model_.table && !model_.room && (intent_.has_play() || intent_.has_resume());
  if (own_ ? own_seat()->board && !playing() : !game_on_its_way) return;
  resign_wanted_ = true;
  send_wishes();
}

void Session::Parts::mark_practice() {
  if (model_.activity != Activity::Solo || std::exchange(practice_wanted_, true)) return;
  send_wishes();
  if (model_.table) model_.table->practice = true;
  changed_ = true;
}

/// What the player wants of this game is kept, and said again over a new link.
void Session::Parts::send_wishes() {
  if (own_ && own_->predictor.resuming()) return;
  Request request;
  if (practice_wanted_) {
    request.mutable_practice();
    link_.send(request);
  }
  if (resign_wanted_) {
    if (playing() && !paused()) own_->predictor.mark_time(link_.now());
    send_inputs(true);
    request.mutable_resign();
    link_.send(request);
  }
}

bool Session::Parts::fits_a_frame(const Request& request) {
  if (request.ByteSizeLong() <= wire::kMaxClientFrame) return true;
  refuse(request.kind_case(), pb::Refusal::FRAME_TOO_LARGE, "that is too long to send");
  return false;
}

void Session::Parts::begin(Activity activity, const Request& request) {
  if (!fits_a_frame(request)) return;
  leave();
  if (model_.welcome && activity != Activity::Watching) model_.welcome->clear_resumable();
  model_.activity = activity;
  intent_ = request;
  send_intent();
}

void Session::Parts::send_intent() {
  link_.send(intent_);
  intent_sent_ = link_.online();
}

void Session::Parts::leave() {
  if (model_.activity != Activity::Idle) {
    if (model_.room && model_.room->own_member != 0) {
      abandoned_ = "";
    } else if (playing()) {
      abandoned_ = model_.table->game_id;
    }
    send_inputs(true);
    send_leave();
  }
  become_idle();
  model_.missed_saving.reset();
  missed_game_.clear();
}

void Session::Parts::send_leave() {
  Request request;
  request.mutable_leave();
  link_.send(request);
  leave_token_ = link_.ping();
}

void Session::Parts::become_idle() {
  model_.activity = Activity::Idle;
  model_.waiting = false;
  model_.table.reset();
  model_.room.reset();
  own_.reset();
  intent_.Clear();
  joined_as_ = 0;
  intent_sent_ = resign_wanted_ = practice_wanted_ = false;
  untold_.clear();
  changed_ = true;
}

void Session::Parts::query(const Request& request) {
  if (!fits_a_frame(request)) return;
  if (request.has_top() && model_.top &&
      (model_.top->mode() != request.top().mode() || model_.top->view() != request.top().view() ||
       model_.top->player() != request.top().player())) {
    model_.top.reset();
  }
  if (request.has_games() && model_.games && model_.games->offset() != request.games().offset()) {
    model_.games.reset();
  }
  if (request.has_rooms() && model_.rooms && model_.rooms->offset() != request.rooms().offset()) {
    model_.rooms.reset();
  }
  if (request.has_replay() && request.replay().offset() == 0) {
    model_.download = Download{.game_id = request.replay().game_id()};
  }
  queries_[request.kind_case()] = request;
  send_query(request);
  changed_ = true;
}

void Session::Parts::send_query(const Request& request) {
  const auto player = text::parse_name(request.top().player());
  if (player && options_.name && player->key == options_.name->key) {
    // They are answered in order, so these lists are in when the player's own comes.
    for (const text::Name& name : options_.other_names) {
      Request other = request;
      other.mutable_top()->set_player(name.shown);
      other.mutable_top()->set_follow(false);
      link_.send(other);
    }
  }
  link_.send(request);
}

void Session::Parts::tell(const Request& request) {
  if (!fits_a_frame(request)) return;
  link_.send(request);
  if (!link_.online() && untold_.size() < kMostKept) untold_.push_back(request);
}

void Session::Parts::mute(const std::string& name, bool muted) {
  changed_ = true;
  if (!muted) {
    model_.muted.erase(name);
    return;
  }
  model_.muted.insert(name);
  if (model_.room) std::erase_if(model_.room->chat, [&](const ChatLine& line) { return line.name == name; });
}

void Session::Parts::send_resume(const std::string& game_id) {
  Request request;
  request.mutable_resume()->set_game_id(game_id);
  link_.send(request);
}

/// A new link knows nothing: asks again for all that is still wanted.
void Session::Parts::take_up_again() {
  pb::Welcome& welcome = *model_.welcome;
  if (abandoned_ && welcome.has_resumable() &&
      (abandoned_->empty() ? !welcome.resumable().room().empty()
                           : welcome.resumable().game_id() == *abandoned_)) {
    send_resume(welcome.resumable().game_id());
    send_leave();
    welcome.clear_resumable();
  }
  if (model_.activity != Activity::Idle) {
    take_up_activity(welcome.has_resumable() ? &welcome.resumable() : nullptr);
    if (model_.activity != Activity::Watching) welcome.clear_resumable();
  }
  for (const auto& [kind, request] : queries_) send_query(request);
  for (const Request& request : std::exchange(untold_, {})) link_.send(request);
}

/// Returns to a solo game, or to a place in a room.
void Session::Parts::take_up_place(const pb::Resumable* held) {
  const auto& table = model_.table;
  const bool in_room = model_.room.has_value();
  const bool all_told = table && table->saving && table->saving->state() != pb::Saving::NOT_YET;
  if (!in_room && all_told) return;
  if (held != nullptr && held->room().empty() == in_room) {
    // The name has gone on to something else, elsewhere, and resuming would snatch that away.
    return refused(wire::refusal_of(Request::kResume, pb::Refusal::NOTHING_TO_RESUME,
                                    "there is no game to resume; it has ended")
                       .refusal());
  }
  send_resume(own_ && !all_told ? table->game_id : "");
  if (!table || table->result) return;
  if (own_ && (!in_room || held == nullptr || held->game_id() == table->game_id))
    return own_->predictor.expect_resume();
  // The match may have ended meanwhile, and then nothing more would be heard of it.
  missed_game_ = table->game_id;
  resign_wanted_ = false;
  own_.reset();
  model_.table.reset();
}

void Session::Parts::take_up_activity(const pb::Resumable* held) {
  if (own_ || (model_.room && model_.room->own_member != 0)) return take_up_place(held);
  // The link may have dropped between the server's taking the request and its answer.
  if (intent_sent_ && held != nullptr && grants(*held, intent_)) {
    send_resume(held->game_id());
  } else {
    if (intent_.has_watch() && model_.table) intent_.mutable_watch()->set_wait(true);
    if (model_.room) model_.table.reset();
    send_intent();
  }
  send_wishes();
}

}  // namespace tenwide::client
