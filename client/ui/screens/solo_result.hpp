#pragma once

#include <optional>

#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/solo_verdict.hpp"

namespace tenwide::ui {

/// The end of a solo game, over its field: how it compares, its statistics, and what to do next.
class SoloResult {
 public:
  enum class NextStep { None, Again, Back };

  /// Call it in each update while it is shown. Make a new one for each game.
  void update(Context& context, const PersonalBest& best);
  NextStep draw(DrawContext& context, Gui& gui) const;

 private:
  void draw_headline(DrawContext& context, Canvas& canvas, Rect rect, const rules::Board& board) const;

  SoloVerdict verdict_;
  std::optional<Millis> shown_at_;
  std::optional<Millis> celebrated_at_;
};

}  // namespace tenwide::ui
