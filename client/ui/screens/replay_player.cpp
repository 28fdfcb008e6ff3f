#include "client/ui/screens/replay_player.hpp"

#include <utility>
#include <variant>

#include "client/ui/screens/seat_name.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::ui {
namespace {

/// In quarters of the real speed.
constexpr std::array kSpeeds{1, 2, 4, 8, 16, 32, 64};
constexpr std::size_t kRealSpeed = 2;
/// A replay does not say when a key came up.
constexpr Millis kKeyShown = 100;

}  // namespace

ReplayPlayer::ReplayPlayer(std::unique_ptr<replay::Playback> playback, Millis now, std::string_view viewer)
    : playback_(std::move(playback)),
      first_seat_(replay::seat_of(playback_->replay(), viewer)),
      seat_(first_seat_),
      timeline_(playback_->replay(), seat_),
      piece_(timeline_.piece(0)),
      speed_(kRealSpeed) {
  seek(0, now);
}

double ReplayPlayer::speed() const {
  return kSpeeds[speed_] / 4.0;
}

const rules::Game& ReplayPlayer::game() const {
  return stepped_ ? piece_.before : playback_->games()[static_cast<std::size_t>(seat_)];
}

rules::Game ReplayPlayer::playable_game() const {
  if (game().board().falling) return game();
  return piece_.before.board().falling || position_ == 0 ? piece_.before
                                                         : timeline_.piece(position_ - 1).before;
}

rules::ActionSet ReplayPlayer::keys_down() const {
  rules::ActionSet down;
  if (stepped_ || game().board().over()) return down;
  for (const std::vector<rules::Event>* events : {&events_before_, &piece_.events}) {
    for (const rules::Event& event : *events) {
      const auto* action = std::get_if<rules::Action>(&event.what);
      const Millis age = playback_->time() - event.time;
      if (action != nullptr && age >= 0 && age < kKeyShown) down.insert(*action);
    }
  }
  return down;
}

Scene ReplayPlayer::scene() const {
  const pb::Replay& replay = playback_->replay();
  Scene scene{.game_id = replay.game_id(),
              .ruleset = playback_->games().front().board().ruleset,
              .first_choice = static_cast<std::size_t>(first_seat_),
              .room_rules = &replay.room_rules(),
              .replay = true};
  for (const rules::Game& played : playback_->games()) {
    const int index = static_cast<int>(scene.seats.size());
    const pb::ReplaySeat& seat = replay.seats(index);
    scene.seats.push_back({.name = seat_name(seat.standing()),
                           .bot = seat.standing().bot(),
                           .board = &(index == seat_ ? game() : played).board(),
                           .team = seat.standing().team(),
                           .handicap = wire::from_wire(seat.handicap())});
  }
  scene.assign_places();
  if (stepped_ && position_ < pieces()) {
    scene.hint = piece_.lock().placement;
    scene.hold_first = piece_.held;
  }
  return scene;
}

void ReplayPlayer::follow(int seat) {
  if (std::exchange(seat_, seat) == seat) return;
  timeline_ = {playback_->replay(), seat};
  stepped_ = false;
  position_ = timeline_.position_at(playback_->time());
  piece_ = timeline_.piece(position_);
  events_before_.clear();
}

void ReplayPlayer::go_to(std::size_t position) {
  if (position == position_) return;
  events_before_ = position == position_ + 1 ? std::move(piece_.events) : std::vector<rules::Event>();
  position_ = position;
  piece_ = timeline_.piece(position);
}

/// Play goes on from here, at the speed chosen.
void ReplayPlayer::anchor(Millis now) {
  anchor_wall_ = now;
  anchor_time_ = playback_->time();
}

void ReplayPlayer::advance(Millis now) {
  if (!playing_) return;
  playback_->seek(anchor_time_ + (now - anchor_wall_) * kSpeeds[speed_] / kSpeeds[kRealSpeed]);
  playing_ = playback_->time() < playback_->duration();
  go_to(timeline_.position_at(playback_->time()));
}

void ReplayPlayer::seek(Millis time, Millis now) {
  playback_->seek(time);
  stepped_ = false;
  go_to(timeline_.position_at(playback_->time()));
  anchor(now);
}

void ReplayPlayer::toggle(Millis now) {
  playing_ = !playing_;
  seek(playback_->time() < playback_->duration() ? playback_->time() : 0, now);
}

void ReplayPlayer::next_speed(Millis now) {
  speed_ = (speed_ + 1) % kSpeeds.size();
  anchor(now);
}

void ReplayPlayer::step(bool forward) {
  playing_ = false;
  if (forward && position_ == pieces()) return seek(playback_->duration(), 0);
  // In the middle of a piece, the first step back is to its start.
  if (forward) {
    go_to(position_ + 1);
  } else if (position_ > 0 && game().board() == piece_.before.board()) {
    go_to(position_ - 1);
  }
  stepped_ = true;
  playback_->seek(piece_.before.board().time);
}

}  // namespace tenwide::ui
