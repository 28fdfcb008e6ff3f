#include "client/play/predictor.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::client {
namespace {

constexpr Millis kMarkInterval = 100;
/// Keys that have waited longer for their piece were pressed blind, into an outage.
constexpr Millis kLongestWaitForPiece = 1500;
constexpr Millis kLongestCountdown = 10 * kSecond;
constexpr std::size_t kMostBuffered = 32;
constexpr std::size_t kMostPredicted = 2000;

}  // namespace

void Predictor::correct(const rules::Board& board, const ServerProgress& server, Millis now) {
  acknowledge(server.ack);
  const Millis wall = std::max<Millis>(server.wall, board.time == 0 ? -kLongestCountdown : 0);
  const bool resumed = std::exchange(resuming_, false);
  if (resumed) sent_ = 0;
  if (resumed || server.paused) rewind_to(server.paused ? board.time : wall);
  game_.emplace(board);
  if (board.over()) {
    acknowledge(last_seq_);
    buffered_.clear();
  }
  if (!predict_ || server.paused) return;

  if (running_) clock_.observe(wall, now);
  for (const PlayerInput& input : unacked_) {
    game_->advance_to(input.stamp);
    if (input.action && input.aim == game_->board().aim) game_->apply(*input.action);
  }
  if (unacked_.empty()) reported_locks_ = board.locks;
  reported_aim_ = game_->board().aim;
  game_->advance_to(time_);
  advance(now);
  play_buffered(now);
}

void Predictor::set_running(bool running, Millis now) {
  if (std::exchange(running_, running) == running) return;
  clock_.stop();
  buffered_.clear();
  if (running && game_) clock_.observe(std::max(time_, game_->board().time), now);
}

void Predictor::set_frozen(bool frozen) {
  frozen_ = frozen;
  if (frozen) buffered_.clear();
}

void Predictor::drop_inputs() {
  unacked_.clear();
  sent_ = 0;
}

bool Predictor::has_urgent_unsent() const {
  return std::any_of(unacked_.begin() + static_cast<std::ptrdiff_t>(sent_), unacked_.end(),
                     [](const PlayerInput& input) { return input.urgent; });
}

bool Predictor::advance(Millis now) {
  if (!predict_ || frozen_ || !game_ || !clock_.running()) return false;
  time_ = clock_.read(now);
  const bool fired = game_->advance_to(time_);
  fall_unreported_ = reports_falls_ && (fall_unreported_ || fired);
  // The end of a timed game comes with no lock.
  if (game_->board().locks > reported_locks_ || (fired && game_->board().over()) ||
      (fall_unreported_ && time_ >= reported_time_ + kMarkInterval))
    mark_time(now);
  return fired;
}

bool Predictor::act(rules::Action action, rules::Keying keying, Millis now) {
  if (!game_ || game_->board().over() || !game_->board().ruleset->allows(action)) return false;
  if (!predict_) {
    queue(action, keying, 0, now);
    return false;
  }
  if (!running_ || frozen_ || unacked_.size() >= kMostPredicted) return false;
  const bool fired = advance(now);
  if (starts_in() > 0) return fired;
  const std::uint32_t aim = game_->board().aim;
  if (!game_->board().falling) {
    buffer(action, keying, now);
  } else if (game_->apply(action)) {
    queue(action, keying, aim, now);
    return true;
  } else if (rules::is_press(action, keying)) {
    queue(action, keying, aim, now);  // It counts as a key, though it did nothing.
  }
  return fired;
}

void Predictor::mark_time(Millis now) {
  if (game_ && unacked_.size() < kMostPredicted) queue(std::nullopt, rules::Keying::Unknown, 0, now);
}

std::optional<Millis> Predictor::quiet_for() const {
  if (!predict_ || frozen_ || !game_ || !clock_.running()) return std::nullopt;
  if (starts_in() > 0) return starts_in();
  const auto timer = game_->next_timer();
  if (!timer) return std::nullopt;
  return (fall_unreported_ ? std::min(*timer, reported_time_ + kMarkInterval) : *timer) - time_;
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
  time_ = reported_time_ = time;
  buffered_.clear();
  for (PlayerInput& input : unacked_) input.stamp = std::clamp<Millis>(time, 0, input.stamp);
}

void Predictor::play_buffered(Millis now) {
  if (buffered_.empty() || !game_->board().falling) return;
  const std::vector<BufferedKey> keys = std::exchange(buffered_, {});
  if (keys.front().aim != game_->board().aim || now - keys.front().pressed > kLongestWaitForPiece) return;
  for (const BufferedKey& key : keys) act(key.action, key.keying, now);
}

void Predictor::buffer(rules::Action action, rules::Keying keying, Millis now) {
  // Whatever follows a drop is meant for yet another piece that the player has not seen.
  const bool dropped = !buffered_.empty() && buffered_.back().action == rules::Action::Drop;
  if (!dropped && !game_->board().over() && buffered_.size() < kMostBuffered) {
    buffered_.push_back({action, keying, now, game_->board().aim});
  }
}

void Predictor::queue(std::optional<rules::Action> action, rules::Keying keying, std::uint32_t aim,
                      Millis now) {
  reported_time_ = std::max(time_, game_->board().time);
  reported_locks_ = game_->board().locks;
  fall_unreported_ = false;
  const bool new_aim = std::exchange(reported_aim_, game_->board().aim) != game_->board().aim;
  unacked_.push_back(
      {++last_seq_, reported_time_, aim, action, keying, now, new_aim || game_->board().over()});
}

}  // namespace tenwide::client
