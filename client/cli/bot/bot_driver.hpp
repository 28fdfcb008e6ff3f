#pragma once

#include <cstdint>
#include <optional>

#include "client/cli/bot/move_chooser.hpp"
#include "client/session/session.hpp"

namespace tenwide::cli {

/// Plays one game with a chooser's moves, at a steady rate. A piece is steered as soon as it appears, with
/// every key stamped for the moment at which the chooser saw the board, so gravity cannot spoil the plan. The
/// Drop waits until it is due. A chooser that has had to start its search afresh first gets whatever time
/// there is before the drop, and before the piece falls too far.
class BotDriver {
 public:
  /// `interval_ms` is the time from one piece to the next. With `pieces` above 0, it resigns after that many.
  BotDriver(client::Session& session, MoveChooser& chooser, double interval_ms, std::int64_t pieces)
      : session_(session), chooser_(chooser), interval_ms_(interval_ms), pieces_(pieces) {}

  /// Does what is due. Returns how long it can now be left alone.
  Millis drive(Millis now);
  void resign();

 private:
  struct Plan {
    std::uint32_t aim;  ///< Names the piece that it is for.
    Millis think_at;
    std::optional<bot::Move> move;
  };

  Millis wait_for_previews(const rules::Board& board, Millis now);
  void begin_piece(const rules::Board& board, Millis now);
  void make_plan(Millis now);
  void steer(Millis now);

  client::Session& session_;
  MoveChooser& chooser_;
  double interval_ms_;
  std::int64_t pieces_;
  std::optional<Plan> plan_;
  std::optional<Millis> plan_by_;
  std::optional<double> drop_at_;  // When the latest piece is to drop.
  int locks_when_scheduled_ = -1;
  bool resigned_ = false;
};

}  // namespace tenwide::cli
