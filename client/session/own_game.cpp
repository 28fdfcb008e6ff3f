#include "client/session/own_game.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/frame.hpp"
#include "common/wire/snapshot.hpp"

namespace tenwide::client {
namespace {

constexpr Millis kCatchUpInterval = 50;
/// How long inputs wait for more while others see the board.
constexpr Millis kWatchedGathering = 40;
/// How long an input may go without an answer being asked for. If nobody watches, it waits that long too.
constexpr Millis kLongestPatience = 400;
/// After a lock, the next piece's inputs usually come within this time.
constexpr Millis kUsualThinking = 600;

rules::Board without_field_and_pieces(rules::Board board) {
  board.field = rules::Field(board.field.height());
  board.falling.reset();
  board.next.clear();
  board.held.reset();
  board.last_lock.reset();
  return board;
}

}  // namespace

OwnGame::OwnGame(const SessionOptions& options, ServerConnection& connection, InputSender& inputs,
                 const rules::Ruleset& ruleset, bool solo)
    : options_(options),
      connection_(connection),
      inputs_(inputs),
      solo_(solo),
      pausable_(solo && ruleset.pausable),
      predictor_(options.predict && !ruleset.has_unknown_mechanics) {}

bool OwnGame::paused() const {
  return can_pause() && (pause_wanted_ || server_paused_ || connection_.pending(unpause_request_) ||
                         !connection_.online() || resuming());
}

Millis OwnGame::quiet_for(Millis most) const {
  most = std::min(most, predictor_.quiet_for().value_or(most));
  if (lags_for_nothing()) most = std::min(most, kCatchUpInterval);
  if (!predictor_.has_unsent() || !connection_.online()) return most;
  // If they are due already, the limit on their rate is holding them back.
  const Millis gathering = send_at() - connection_.now();
  return std::min(most, gathering > 0 ? gathering : 10 * InputSender::kInterval);
}

/// Waiting uses up the trail, so a slow link keeps most of what it has left.
Millis OwnGame::patience() const {
  return std::clamp<Millis>((wire::kLongestTrail - connection_.ping_time()) * 2 / 5, 0, kLongestPatience);
}

Millis OwnGame::send_at() const {
  if (!gathers() || predictor_.has_urgent_unsent()) return connection_.now();
  const Millis gathering = seen_by_others() ? std::min(kWatchedGathering, patience()) : patience();
  return predictor_.oldest_unsent().made_at + gathering;
}

const rules::Board* OwnGame::advance() {
  if (paused() || cut_off()) return nullptr;
  if (lags_for_nothing() && playing() && settled() && connection_.now() >= catch_up_at_) {
    catch_up_at_ = connection_.now() + kCatchUpInterval;
    predictor_.mark_time(connection_.now());
  }
  predictor_.report_falls(!gathers() || seen_by_others());
  changed_ = predictor_.advance(connection_.now()) || changed_;
  return starts_in() > 0 ? nullptr : predictor_.board();
}

void OwnGame::act(rules::Action action, rules::Keying keying) {
  if (playing() && !pause_wanted_) changed_ = predictor_.act(action, keying, connection_.now()) || changed_;
}

void OwnGame::pause(bool wanted) {
  if (!can_pause() || pause_wanted_ == wanted) return;
  // The server stops its clock at the board's time.
  if (!paused()) catch_server_up();
  pause_wanted_ = wanted;
  if (!resuming()) send_pause();
  sync_clock();
  changed_ = true;
}

void OwnGame::send_inputs(bool all) {
  if (!predictor_.has_unsent() || !connection_.online() || resuming()) return;
  if (!all && paused()) return;
  if (!all && send_at() > connection_.now()) return connection_.hold_ping_until(send_at());
  const bool only_news = gathers() && !all && !predictor_.has_urgent_unsent();
  if (only_news) connection_.ask_by(predictor_.oldest_unsent().made_at + patience());
  inputs_.send(predictor_, serial_, all, only_news);
  if (gathers() && !only_news && solo_) connection_.hold_ping_until(connection_.now() + kUsualThinking);
}

void OwnGame::catch_server_up() {
  if (options_.predict && playing() && !paused()) predictor_.mark_time(connection_.now());
  send_inputs(true);
}

void OwnGame::sync_clock() {
  const Millis overdue = std::max(connection_.overdue(), predictor_.unacked_for(connection_.now()));
  const bool silent = overdue > wire::kLongestTrail + connection_.best_ping() || (cut_off() && resuming());
  const bool frozen = silent && predictor_.predicts() && playing() && !paused();
  changed_ = changed_ || frozen != cut_off();
  predictor_.set_frozen(frozen);
  predictor_.set_running(!paused(), connection_.now());
  if (paused()) paused_board_ = without_field_and_pieces(*predictor_.board());
}

void OwnGame::on_snapshot(const pb::Snapshot& snapshot, const rules::Board& board) {
  const bool first_on_this_link = resuming() || predictor_.board() == nullptr;
  const bool stays_paused = snapshot.paused() && !options_.unpause_on_resume;
  // A person finds a paused game as the server had it, without the moves that were made into a dead link.
  if (resuming() && stays_paused) predictor_.drop_inputs();
  predictor_.correct(board,
                     {.ack = snapshot.ack(), .wall = wire::wall_of(snapshot), .paused = snapshot.paused()},
                     connection_.now());
  board_over_ = board.over();
  server_paused_ = snapshot.paused();
  if (board_over_ || !first_on_this_link) return;
  if (stays_paused) pause_wanted_ = true;
  if (pause_wanted_ != server_paused_) send_pause();
}

void OwnGame::send_pause() {
  pb::ClientMessage request;
  request.mutable_pause()->set_paused(pause_wanted_);
  const RequestId id = connection_.send(std::move(request));
  if (pause_wanted_) return;
  unpause_request_ = id;
  connection_.confirm_requests();
}

}  // namespace tenwide::client
