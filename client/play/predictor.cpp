#include "client/play/predictor.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"

namespace tenwide::client {
namespace {

constexpr Millis kMarkInterval = 100;
/// Keys that have waited longer for their piece were pressed blind, into an outage.
constexpr Millis kLongestWaitForPiece = 1500;
constexpr std::size_t kMostWaiting = 32;
constexpr std::size_t kMostPredicted = 2000;

}  // namespace

void Predictor::correct(const pb::Snapshot& snapshot, const rules::Board& board, Millis now) {
  acknowledge(snapshot.ack());
  const Millis wall = std::max<Millis>(wire::wall_of(snapshot), 0);
  const bool resumed = std::exchange(resuming_, false);
  if (resumed) sent_ = 0;
  if (resumed || snapshot.paused()) rewind_to(snapshot.paused() ? board.time : wall);
  game_.emplace(board);
  if (board.over()) {
    acknowledge(last_seq_);
    waiting_.clear();
  }
  if (!predict_ || snapshot.paused()) return;

  if (running_) clock_.observe(wall, now);
  for (const Input& input : unacked_) {
    game_->advance_to(input.stamp);
    if (input.action && input.aim == game_->board().aim) game_->apply(*input.action);
  }
  if (unacked_.empty()) told_locks_ = board.locks;
  game_->advance_to(time_);
  advance(now);
  play_waiting(now);
}

void Predictor::set_running(bool running, Millis now) {
  if (std::exchange(running_, running) == running) return;
  clock_.stop();
  waiting_.clear();
  if (running && game_) clock_.observe(std::max(time_, game_->board().time), now);
}

void Predictor::set_frozen(bool frozen) {
  frozen_ = frozen;
  if (frozen) waiting_.clear();
}

void Predictor::drop_inputs() {
  unacked_.clear();
  sent_ = 0;
}

bool Predictor::advance(Millis now) {
  if (!predict_ || frozen_ || !game_ || !clock_.running()) return false;
  time_ = clock_.read(now);
  const bool fired = game_->advance_to(time_);
  fell_untold_ = fell_untold_ || fired;
  if (game_->board().locks > told_locks_ || (fell_untold_ && time_ >= told_time_ + kMarkInterval))
    mark_time(now);
  return fired;
}

bool Predictor::act(rules::Action action, Millis now) {
  if (!game_ || game_->board().over()) return false;
  if (!predict_) {
    queue(action, 0, now);
    return false;
  }
  if (!running_ || frozen_ || unacked_.size() >= kMostPredicted) return false;
  const bool fired = advance(now);
  const std::uint32_t aim = game_->board().aim;
  if (!game_->board().falling) {
    keep_for_piece(action, now);
  } else if (game_->apply(action)) {
    queue(action, aim, now);
    return true;
  }
  return fired;
}

void Predictor::mark_time(Millis now) {
  if (predict_ && game_ && unacked_.size() < kMostPredicted) queue(std::nullopt, 0, now);
}

std::optional<Millis> Predictor::quiet_for() const {
  if (!predict_ || frozen_ || !game_ || !clock_.running()) return std::nullopt;
  const auto timer = game_->next_timer();
  if (!timer) return std::nullopt;
  return (fell_untold_ ? std::min(*timer, told_time_ + kMarkInterval) : *timer) - time_;
}

void Predictor::take_unsent(pb::Input& out) {
  const Input& input = unacked_[sent_++];
  out.set_seq(input.seq);
  if (input.action) out.set_action(wire::to_wire(*input.action));
  if (!predict_) return;
  out.set_stamp_ms(static_cast<std::uint32_t>(input.stamp));
  if (input.action) out.set_aim(input.aim);
}

void Predictor::acknowledge(std::uint32_t ack) {
  last_seq_ = std::max(last_seq_, ack);
  while (!unacked_.empty() && unacked_.front().seq <= ack) {
    unacked_.pop_front();
    if (sent_ > 0) --sent_;
  }
}

/// The server's clock has stopped or started again at `time`, so nothing can have happened after that.
void Predictor::rewind_to(Millis time) {
  clock_.stop();
  time_ = told_time_ = time;
  waiting_.clear();
  for (Input& input : unacked_) input.stamp = std::min(input.stamp, time);
}

void Predictor::play_waiting(Millis now) {
  if (waiting_.empty() || !game_->board().falling) return;
  const std::vector<Waiting> keys = std::exchange(waiting_, {});
  if (keys.front().aim != game_->board().aim || now - keys.front().pressed > kLongestWaitForPiece) return;
  for (const Waiting& key : keys) act(key.action, now);
}

void Predictor::keep_for_piece(rules::Action action, Millis now) {
  // Whatever follows a drop is meant for yet another piece that the player has not seen.
  const bool dropped = !waiting_.empty() && waiting_.back().action == rules::Action::Drop;
  if (!dropped && !game_->board().over() && waiting_.size() < kMostWaiting) {
    waiting_.push_back({action, now, game_->board().aim});
  }
}

void Predictor::queue(std::optional<rules::Action> action, std::uint32_t aim, Millis now) {
  told_time_ = std::max(time_, game_->board().time);
  told_locks_ = game_->board().locks;
  fell_untold_ = false;
  unacked_.push_back({++last_seq_, told_time_, aim, action, now});
}

}  // namespace tenwide::client
