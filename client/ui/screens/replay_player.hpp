#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "client/ui/screens/scene.hpp"
#include "common/replay/playback.hpp"
#include "common/replay/timeline.hpp"

namespace tenwide::ui {

/// Where a replay stands and how it moves: by the clock, by a jump, or by the pieces of one seat.
class ReplayPlayer {
 public:
  ReplayPlayer(std::unique_ptr<replay::Playback> playback, Millis now, std::string_view viewer);

  [[nodiscard]] const replay::Playback& playback() const { return *playback_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] double speed() const;
  /// It stands as a piece appears, before any of its keys.
  [[nodiscard]] bool stepped() const { return stepped_; }
  [[nodiscard]] Scene scene() const;

  // Of the seat that is followed.

  [[nodiscard]] int seat() const { return seat_; }
  [[nodiscard]] std::size_t pieces() const { return timeline_.pieces(); }
  /// How many pieces have locked.
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] const rules::Game& game() const;
  /// The game as it stands or, once it is over, as its last piece appeared.
  [[nodiscard]] rules::Game playable_game() const;
  /// All that is done to the falling piece until it locks.
  [[nodiscard]] const std::vector<rules::Event>& events() const { return piece_.events; }
  /// The keys that have acted in the last moment.
  [[nodiscard]] rules::ActionSet keys_down() const;

  void follow(int seat);
  void advance(Millis now);
  void seek(Millis time, Millis now);
  /// Pauses, or goes on. From the end, it starts again.
  void toggle(Millis now);
  void next_speed(Millis now);
  /// Pauses as the next piece appears, or as the last one did.
  void step(bool forward);
  void pause() { playing_ = false; }

 private:
  void anchor(Millis now);
  void go_to(std::size_t position);

  std::unique_ptr<replay::Playback> playback_;
  int first_seat_;  // The viewer's own, if they played.
  int seat_;
  replay::Timeline timeline_;
  std::size_t position_ = 0;
  replay::PlayedPiece piece_;
  std::vector<rules::Event> events_before_;  // Those of the piece before, if it has just been played.
  /// Several pieces can share a millisecond, so after a step the seat's game is `piece_`'s, not the
  /// playback's.
  bool stepped_ = false;
  bool playing_ = true;
  std::size_t speed_;
  Millis anchor_wall_ = 0;
  Millis anchor_time_ = 0;
};

}  // namespace tenwide::ui
