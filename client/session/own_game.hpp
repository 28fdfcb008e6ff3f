#pragma once

#include <cstdint>
#include <utility>

#include "client/play/predictor.hpp"
#include "client/session/input_sender.hpp"
#include "client/session/options.hpp"
#include "client/session/server_connection.hpp"

namespace tenwide::client {

/// This player's seat in one game: its predicted board, its inputs and its pauses. Where a member has the
/// name of one of Session's, that says what it means.
class OwnGame {
 public:
  OwnGame(const SessionOptions& options, ServerConnection& connection, InputSender& inputs,
          const rules::Ruleset& ruleset, bool solo);

  [[nodiscard]] const rules::Board* board() const { return paused() ? &paused_board_ : predictor_.board(); }
  /// The server has shown the board, and has not ended the game.
  [[nodiscard]] bool playing() const { return predictor_.board() != nullptr && !over(); }
  [[nodiscard]] bool over() const { return board_over_ || match_over_; }
  [[nodiscard]] bool can_pause() const { return pausable_ && playing(); }
  [[nodiscard]] bool paused() const;
  [[nodiscard]] bool pause_wanted() const { return pause_wanted_; }
  [[nodiscard]] bool cut_off() const { return predictor_.frozen(); }
  [[nodiscard]] Millis starts_in() const { return playing() ? predictor_.starts_in() : 0; }
  [[nodiscard]] bool settled() const { return predictor_.settled(); }
  /// From `expect_resume` until the next snapshot.
  [[nodiscard]] bool resuming() const { return predictor_.resuming(); }
  /// For how long, up to `most`, there is nothing to play or to send.
  [[nodiscard]] Millis quiet_for(Millis most) const;
  /// Whether there is anything new to draw since the last call.
  bool take_changed() { return std::exchange(changed_, false); }

  /// These act at the connection's time.
  const rules::Board* advance();
  void act(rules::Action action, rules::Keying keying);
  void pause(bool wanted);
  /// Sends the inputs that are due, or `all` of them.
  void send_inputs(bool all);
  /// Sends every input, and has the server play the board up to this moment.
  void catch_server_up();
  /// Stops or starts the board's clock. Call it after anything that may change `paused` or `cut_off`.
  void sync_clock();

  void set_watched(bool watched) { watched_ = watched; }
  void set_serial(std::uint32_t serial) { serial_ = serial; }
  void expect_resume() { predictor_.expect_resume(); }
  void on_snapshot(const pb::Snapshot& snapshot, const rules::Board& board);
  void on_result() { match_over_ = true; }
  void on_pause_refused() { pause_wanted_ = server_paused_; }

 private:
  /// The Hello let the board lag for the sake of prediction, which these rules do not get.
  [[nodiscard]] bool lags_for_nothing() const { return options_.predict && !predictor_.predicts(); }
  /// Whether inputs wait for one another, and the server answers only when it has news. A program waits for
  /// each answer.
  [[nodiscard]] bool gathers() const {
    return predictor_.predicts() && !options_.bot && connection_.server_spares_answers();
  }
  [[nodiscard]] bool seen_by_others() const { return !solo_ || watched_; }
  [[nodiscard]] Millis patience() const;
  /// When the inputs that wait must go. There must be some.
  [[nodiscard]] Millis send_at() const;
  void send_pause();

  const SessionOptions& options_;
  ServerConnection& connection_;
  InputSender& inputs_;
  bool solo_;
  bool pausable_;
  bool watched_ = false;
  Predictor predictor_;
  std::uint32_t serial_ = 0;
  bool changed_ = false;
  Millis catch_up_at_ = 0;

  // As the server last said.
  bool board_over_ = false;
  bool match_over_ = false;
  bool server_paused_ = false;

  bool pause_wanted_ = false;
  /// Until it is answered, a snapshot may be from before the latest pause, and on the old clock.
  RequestId unpause_request_ = 0;
  rules::Board paused_board_;
};

}  // namespace tenwide::client
