#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "client/play/game_clock.hpp"
#include "common/rules/game.hpp"
#include "proto/protocol.pb.h"

namespace tenwide::client {

/// The player's own game: the server's latest board, with the inputs that it has not seen yet played over it.
class Predictor {
 public:
  /// Without `predict`, inputs have no stamp or aim, and the board is the server's.
  explicit Predictor(bool predict) : predict_(predict) {}

  /// Takes the player's own snapshot, and the board that was read from it.
  void correct(const pb::Snapshot& snapshot, const rules::Board& board, Millis now);
  /// The next snapshot comes over a new link: its clock starts afresh, and inputs above its ack are sent
  /// again.
  void expect_resume() { resuming_ = true; }
  [[nodiscard]] bool resuming() const { return resuming_; }
  /// Stops the clock for a pause, or starts it again from the board's time.
  void set_running(bool running, Millis now);
  /// While it is frozen the clock runs on, but the board takes no action and no time.
  void set_frozen(bool frozen);
  [[nodiscard]] bool frozen() const { return frozen_; }
  /// Forgets the inputs that the server has not acknowledged.
  void drop_inputs();
  /// For how long the oldest of them has waited.
  [[nodiscard]] Millis unacked_for(Millis now) const {
    return unacked_.empty() ? 0 : now - unacked_.front().made_at;
  }

  /// Both return whether the board changed.
  bool advance(Millis now);
  bool act(rules::Action action, Millis now);
  /// Tells the server that time has passed up to here.
  void mark_time(Millis now);

  /// Null before the first snapshot.
  [[nodiscard]] const rules::Board* board() const { return game_ ? &game_->board() : nullptr; }
  [[nodiscard]] bool settled() const { return unacked_.empty() && waiting_.empty(); }
  /// How long `advance` will have nothing to do.
  [[nodiscard]] std::optional<Millis> quiet_for() const;

  [[nodiscard]] bool has_unsent() const { return sent_ < unacked_.size(); }
  void take_unsent(pb::Input& out);

 private:
  struct Input {
    std::uint32_t seq;
    Millis stamp;
    std::uint32_t aim;
    std::optional<rules::Action> action;
    Millis made_at;  ///< On the caller's clock.
  };

  /// A key that was pressed while the piece was not known yet.
  struct Waiting {
    rules::Action action;
    Millis pressed;
    std::uint32_t aim;
  };

  void acknowledge(std::uint32_t ack);
  void rewind_to(Millis time);
  void play_waiting(Millis now);
  void keep_for_piece(rules::Action action, Millis now);
  void queue(std::optional<rules::Action> action, std::uint32_t aim, Millis now);

  bool predict_;
  bool running_ = true;
  bool frozen_ = false;
  bool resuming_ = false;
  GameClock clock_;
  Millis time_ = 0;
  std::optional<rules::Game> game_;

  std::deque<Input> unacked_;
  std::size_t sent_ = 0;  // How many of them are on their way.
  std::uint32_t last_seq_ = 0;
  std::vector<Waiting> waiting_;

  // What the server will know once it has the latest input.
  Millis told_time_ = 0;
  int told_locks_ = 0;
  bool fell_untold_ = false;
};

}  // namespace tenwide::client
