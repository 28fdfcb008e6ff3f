#pragma once

#include <cstdint>
#include <optional>

#include "client/cli/bot/brain.hpp"
#include "client/session/session.hpp"

namespace tenwide::cli {

/// Plays one game with a brain's moves. A piece is steered as soon as it appears, with every key stamped for
/// the moment at which the brain saw the board, so gravity cannot spoil the plan. The Drop waits for the
/// beat. A brain that has had to start afresh first gets the time that the beat and the piece's fall leave
/// it.
class Pilot {
 public:
  /// `interval` is the time from one piece to the next. With `pieces` above 0, it resigns after that many.
  Pilot(client::Session& session, Brain& brain, double interval_ms, std::int64_t pieces)
      : session_(session), brain_(brain), interval_ms_(interval_ms), pieces_(pieces) {}

  /// Does what is due. Returns how long it can now be left alone.
  Millis fly(Millis now);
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
  Brain& brain_;
  double interval_ms_;
  std::int64_t pieces_;
  std::optional<Plan> plan_;
  std::optional<Millis> plan_by_;
  std::optional<double> beat_;  // When the latest piece is to drop.
  int locks_at_beat_ = -1;
  bool resigned_ = false;
};

}  // namespace tenwide::cli
