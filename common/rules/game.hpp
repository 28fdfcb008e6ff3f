#pragma once

#include <optional>

#include "common/rules/action.hpp"
#include "common/rules/board.hpp"
#include "common/rules/dealer.hpp"

namespace tenwide::rules {

/// From the queueing of garbage to when it may rise.
inline constexpr Millis kGarbageDelay = 500;
inline constexpr int kMostRowsRisingAtOnce = 8;

/// One player's timed game, as a copyable value. The server, prediction, replays and bots all play this.
class Game {
 public:
  Game(const SharedRuleset& ruleset, Seed seed);
  /// Starts on a given field, which must have the mode's height. Its lowest `starting_rows` rows stand for
  /// those of the ruleset.
  Game(const SharedRuleset& ruleset, Dealer dealer, const Field& field, int starting_rows = 0);
  /// Plays on from what a player sees. Once its previews are used up it has no piece, and its time stands.
  explicit Game(Board board) : board_(std::move(board)) {}
  /// Takes up a game that began with this seed and is not over.
  Game(Board board, Seed seed);

  [[nodiscard]] const Board& board() const { return board_; }
  /// When the board next changes by itself.
  [[nodiscard]] std::optional<Millis> next_timer() const;

  /// Fires every timer due up to and including `time`. Earlier times are ignored, and the size of the steps
  /// makes no difference. Returns whether any timer fired.
  bool advance_to(Millis time);
  /// Acts at the board's time. Returns false, having changed nothing, if the action does not fit.
  bool apply(Action action);
  void queue_garbage(const Garbage& garbage);
  /// Ends the game as it stands, unless it is over already.
  void end(Ending ending);
  /// Goes on from another board, with the same pieces to come. No ranked game does this.
  void replace_board(Board board) { board_ = std::move(board); }

  bool operator==(const Game&) const = default;

 private:
  [[nodiscard]] const Mechanics& mechanics() const { return board_.ruleset->mechanics; }
  [[nodiscard]] const RotationSystem& rotation() const { return *mechanics().rotation; }

  bool shift(int columns);
  bool turn(Turn turn);
  bool fall();
  bool hold();
  void move_to(const Placement& to, int turn_test);
  void settle();
  void restart_fall();
  int drop_to_rest();

  void lock();
  [[nodiscard]] bool reached_goal(bool had_starting_rows) const;
  void reward(Clear& clear);
  void cancel_and_send(int attack);
  bool raise_due_garbage();

  void start_piece();
  void appear(std::optional<Piece> piece);
  std::optional<Piece> take_next();
  void extend_aim(int event);

  Board board_;
  Dealer dealer_;
};

}  // namespace tenwide::rules
