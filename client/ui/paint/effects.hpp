#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/ui/paint/canvas.hpp"
#include "client/ui/paint/sounds.hpp"
#include "common/rules/board.hpp"

namespace tenwide::ui {

/// What a clear is called, a line at a time. Nothing for an ordinary one.
std::vector<std::string> call_outs_of(const rules::Clear& clear, int back_to_backs = 0);

/// Flashes and call-outs over one field. They follow the board's counters, so a moment that is predicted
/// twice is celebrated once, and they never hold the game up.
class Effects {
 public:
  /// Returns the sounds of what is new. The first board that it sees has nothing new.
  std::vector<Cue> observe(const rules::Board& board, Millis now);
  /// For news that is not the board's own.
  void call_out(std::vector<std::string> lines, Millis now);
  /// Returns how soon it will look different, if it will.
  std::optional<Millis> draw(Canvas& canvas, Rect field, Millis now, bool reduced_motion) const;

 private:
  void draw_lock(Canvas& canvas, Rect field, Millis age) const;
  void draw_call_outs(Canvas& canvas, Rect field, float rise) const;

  static constexpr Millis kLongAgo = -1'000'000;

  std::optional<int> locks_;
  int lines_ = 0;
  int risen_ = 0;
  int cancelled_ = 0;
  bool over_ = false;

  rules::Cells locked_{};
  Millis locked_at_ = kLongAgo;
  rules::Lock clearing_;
  Millis cleared_at_ = kLongAgo;
  std::vector<std::string> called_;
  Millis called_at_ = kLongAgo;
  int cancelled_rows_ = 0;
  Millis cancelled_at_ = kLongAgo;
  Millis lost_at_ = kLongAgo;
};

}  // namespace tenwide::ui
