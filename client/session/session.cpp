#include "client/session/session.hpp"

#include <tuple>
#include <utility>

#include "client/session/session_impl.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/seasons.hpp"
#include "common/wire/values.hpp"

namespace tenwide::client {
namespace {

pb::ClientMessage top_request(const rules::ModeId& mode, pb::View view, std::string_view player,
                              std::string_view season) {
  pb::ClientMessage request;
  pb::TopRequest& top = *request.mutable_top();
  *top.mutable_mode_id() = wire::to_wire(mode);
  top.set_view(view);
  top.set_player(std::string(player));
  top.set_season(wire::season_key(season).empty() ? "" : std::string(season));
  return request;
}

}  // namespace

Session::Session(SessionOptions options, std::unique_ptr<Transport> transport, Millis now)
    : impl_(std::make_unique<Impl>(std::move(options), std::move(transport), now)) {}

Session::~Session() {
  pause(true);
  if (OwnGame* const game = impl_->own_game()) game->send_inputs(true);
}

bool Session::update(Millis now) {
  constexpr int kMostMessages = 2000;
  const LinkStatus& link = impl_->model.link;
  const auto link_shown = [&] { return std::tuple(link.state, link.stalled, link.moving); };
  const auto link_before = link_shown();
  impl_->connection.set_time(now);
  for (int count = 0; count < kMostMessages; ++count) {
    auto message = impl_->connection.next();
    if (!message) break;
    const bool result = message->has_result();
    impl_->receive(std::move(*message));
    if (result) break;
  }
  impl_->connection.maintain(impl_->activities.current().urgency());
  if (OwnGame* const game = impl_->own_game()) {
    game->sync_clock();
    game->advance();
    game->send_inputs(false);
    if (game->take_changed()) impl_->changed = true;
  }
  impl_->connection.ping_if_due();
  return std::exchange(impl_->changed, false) || link_before != link_shown();
}

Millis Session::idle_time(Millis most) {
  if (OwnGame* const game = impl_->own_game()) {
    game->send_inputs(false);
    most = game->quiet_for(most);
  }
  return impl_->connection.idle_time(most);
}

Transport& Session::transport() {
  return impl_->connection.transport();
}

void Session::receive(const pb::ServerMessage& message) {
  impl_->receive(message);
}

void Session::retry() {
  const LinkState state = impl_->model.link.state;
  if (state == LinkState::Failed) impl_->connection.open(LinkState::Connecting);
  if (state == LinkState::Reconnecting) impl_->connection.open(LinkState::Reconnecting);
  impl_->changed = true;
}

const Model& Session::model() const {
  return impl_->model;
}

std::optional<pb::Refusal> Session::take_refusal() {
  return impl_->refusals.take_oldest();
}

std::optional<pb::Notice> Session::take_notice() {
  return impl_->community.take_notice();
}

const rules::Board* Session::own_board() const {
  return impl_->own_game() != nullptr ? impl_->own_game()->board() : nullptr;
}

bool Session::paused() const {
  return impl_->own_game() != nullptr && impl_->own_game()->paused();
}

bool Session::stays_paused() const {
  return paused() && impl_->own_game()->pause_wanted();
}

bool Session::can_pause() const {
  return impl_->own_game() != nullptr && impl_->own_game()->can_pause();
}

bool Session::cut_off() const {
  return impl_->own_game() != nullptr && impl_->own_game()->cut_off();
}

Millis Session::starts_in() const {
  return impl_->own_game() != nullptr ? impl_->own_game()->starts_in() : 0;
}

bool Session::settled() const {
  return impl_->own_game() == nullptr || impl_->own_game()->settled();
}

void Session::play(const rules::ModeId& mode) {
  pb::ClientMessage request;
  *request.mutable_play()->mutable_mode_id() = wire::to_wire(mode);
  request.mutable_play()->set_countdown(impl_->options.countdown);
  impl_->start(state::Solo{}, request);
}

void Session::resume() {
  const pb::Resumable resumable = model().welcome.value_or(pb::Welcome()).resumable();
  pb::ClientMessage request;
  request.mutable_resume()->set_game_id(resumable.game_id());
  impl_->start(resumable.room().empty() ? ConnectionState(state::Solo{}) : state::InRoom{}, request);
}

const rules::Board* Session::board_at(Millis when) {
  impl_->connection.set_time(when);
  return impl_->own_game() != nullptr ? impl_->own_game()->advance() : nullptr;
}

void Session::act(rules::Action action, Millis when, rules::Keying keying) {
  impl_->connection.set_time(when);
  impl_->activities.current().act(action, keying);
}

void Session::pause_if_allowed() {
  pause(true);
}

void Session::pause(bool paused) {
  if (OwnGame* const game = impl_->own_game()) game->pause(paused);
}

void Session::resign() {
  impl_->activities.current().resign();
}

void Session::mark_practice() {
  if (model().table && model().table->practice) return;
  impl_->activities.current().mark_practice();
  impl_->changed = true;
}

void Session::leave() {
  impl_->activities.leave();
  impl_->changed = true;
}

void Session::watch(std::string_view name, bool wait) {
  pb::ClientMessage request;
  request.mutable_watch()->set_name(std::string(name));
  request.mutable_watch()->set_wait(wait);
  impl_->start(state::Watching{}, request);
}

void Session::watch_game(std::string_view game_id) {
  if (!wire::is_game_id(game_id)) {
    return impl_->refuse(pb::ClientMessage::kWatch, pb::Refusal::NO_SUCH_GAME, "that is not a game's id");
  }
  pb::ClientMessage request;
  request.mutable_watch()->set_game_id(std::string(game_id));
  impl_->start(state::Watching{}, request);
}

void Session::focus(std::size_t seat) {
  pb::ClientMessage request;
  request.mutable_focus()->set_seat(static_cast<std::uint32_t>(seat));
  impl_->send(request);
}

void Session::request_top(const rules::ModeId& mode, pb::View view, std::string_view player, bool follow,
                          std::string_view season) {
  pb::ClientMessage request = top_request(mode, view, player, season);
  request.mutable_top()->set_follow(follow);
  impl_->query(request);
}

void Session::request_top_page(const rules::ModeId& mode, pb::View view, std::string_view player,
                               std::optional<std::uint32_t> offset, std::uint32_t limit,
                               std::string_view season) {
  pb::ClientMessage request = top_request(mode, view, player, season);
  pb::TopRequest& top = *request.mutable_top();
  top.set_limit(limit);
  top.set_offset(offset.value_or(0));
  top.set_own_page(!offset);
  impl_->query(request);
}

void Session::request_profile(const pb::ProfileRequest& profile) {
  pb::ClientMessage request;
  *request.mutable_profile() = profile;
  impl_->query(request);
}

void Session::request_best(const rules::ModeId& mode) {
  pb::ClientMessage request;
  *request.mutable_best()->mutable_mode_id() = wire::to_wire(mode);
  impl_->query(request);
}

void Session::request_games(std::uint32_t offset) {
  pb::ClientMessage request;
  request.mutable_games()->set_offset(offset);
  impl_->query(request);
}

void Session::request_rooms(std::uint32_t offset) {
  pb::ClientMessage request;
  request.mutable_rooms()->set_offset(offset);
  impl_->query(request);
}

void Session::download_replay(std::string_view game_id) {
  if (!wire::is_game_id(game_id)) {
    return impl_->refuse(pb::ClientMessage::kReplay, pb::Refusal::NO_SUCH_REPLAY, "that is not a game's id");
  }
  pb::ClientMessage request;
  request.mutable_replay()->set_game_id(std::string(game_id));
  impl_->query(request);
}

void Session::request_code(pb::CodeKind kind) {
  impl_->request_code(kind);
}

void Session::report(std::string_view name, std::string_view game_id, std::string_view reason) {
  pb::ClientMessage request;
  pb::Report& report = *request.mutable_report();
  report.set_name(std::string(name));
  report.set_game_id(std::string(game_id));
  report.set_reason(std::string(reason));
  impl_->act(request);
}

void Session::moderate(const pb::Moderate& act) {
  pb::ClientMessage request;
  *request.mutable_moderate() = act;
  const bool is_list = act.act() >= pb::Moderate::LIST_ONLINE && act.act() <= pb::Moderate::LIST_ACTS;
  is_list ? impl_->query(request) : impl_->act(request);
}

}  // namespace tenwide::client
