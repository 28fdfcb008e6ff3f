#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "client/play/game_clock.hpp"
#include "common/rules/game.hpp"

namespace tenwide::client {

/// An action, or only that time has passed, as the server is told of it.
struct PlayerInput {
  std::uint32_t seq;
  Millis stamp;  ///< On the match's clock.
  std::uint32_t aim;
  std::optional<rules::Action> action;
  rules::Keying keying;
  Millis made_at;  ///< On the caller's clock.
  /// The server must hear of it and answer at once: a piece has locked or been held, or the game has ended.
  bool urgent;
};

/// What the server says along with the player's own board.
struct ServerProgress {
  std::uint32_t ack = 0;  ///< The highest PlayerInput::seq that it has dealt with.
  Millis wall = 0;        ///< Its clock for the match, which the board may trail.
  bool paused = false;
};

/// The player's own game: the server's latest board, with the inputs that it has not seen yet played over it.
class Predictor {
 public:
  /// Without `predict`, inputs are not played here, and the board is the server's.
  explicit Predictor(bool predict) : predict_(predict) {}

  [[nodiscard]] bool predicts() const { return predict_; }
  /// Takes the server's latest board.
  void correct(const rules::Board& board, const ServerProgress& server, Millis now);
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
  /// Whether the server is told each time that the piece falls, which only spectators need.
  void report_falls(bool report) { reports_falls_ = report; }

  /// Both return whether the board changed.
  bool advance(Millis now);
  bool act(rules::Action action, rules::Keying keying, Millis now);
  /// Tells the server that time has passed up to here.
  void mark_time(Millis now);

  /// Null before the first snapshot.
  [[nodiscard]] const rules::Board* board() const { return game_ ? &game_->board() : nullptr; }
  /// What was left of a countdown at the latest `advance`.
  [[nodiscard]] Millis starts_in() const { return predict_ ? std::max<Millis>(-time_, 0) : 0; }
  [[nodiscard]] bool settled() const { return unacked_.empty() && buffered_.empty(); }
  /// How long `advance` will have nothing to do.
  [[nodiscard]] std::optional<Millis> quiet_for() const;

  [[nodiscard]] bool has_unsent() const { return sent_ < unacked_.size(); }
  [[nodiscard]] bool has_urgent_unsent() const;
  /// There must be one.
  [[nodiscard]] const PlayerInput& oldest_unsent() const { return unacked_[sent_]; }
  PlayerInput take_unsent() { return unacked_[sent_++]; }

 private:
  /// A key that was pressed while the piece was not known yet.
  struct BufferedKey {
    rules::Action action;
    rules::Keying keying;
    Millis pressed;
    std::uint32_t aim;
  };

  void acknowledge(std::uint32_t ack);
  void rewind_to(Millis time);
  void play_buffered(Millis now);
  void buffer(rules::Action action, rules::Keying keying, Millis now);
  void queue(std::optional<rules::Action> action, rules::Keying keying, std::uint32_t aim, Millis now);

  bool predict_;
  bool running_ = true;
  bool frozen_ = false;
  bool reports_falls_ = true;
  bool resuming_ = false;
  GameClock clock_;
  Millis time_ = 0;
  std::optional<rules::Game> game_;

  std::deque<PlayerInput> unacked_;
  std::size_t sent_ = 0;  // How many of them are on their way.
  std::uint32_t last_seq_ = 0;
  std::vector<BufferedKey> buffered_;

  // What the server will know once it has the latest input.
  Millis reported_time_ = 0;
  int reported_locks_ = 0;
  std::uint32_t reported_aim_ = 0;
  bool fall_unreported_ = false;
};

}  // namespace tenwide::client
