#pragma once

#include "client/ui/paint/scrolling.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// From 0 to 1, slowing down. It asks for frames until then.
float eased_progress(DrawContext& context, Millis start, Millis duration);

/// The end of a match, as players and spectators both see it: the winner, the set, the rating, each player's
/// figures, and a chart of their attack.
class ResultView {
 public:
  /// Call it in each update while the result is shown.
  void update(Millis now, const client::Table& table);

  /// The height at which nothing scrolls and the chart can be read.
  static float ideal_height(const client::Table& table);
  /// Where `area` has no space left for the chart, it is cut from the top of `spare`, if there is one. With a
  /// room, each player's wins in it are shown too.
  void draw(DrawContext& context, Gui& gui, Rect area, const client::Table& table, const pb::Room* room,
            Rect* spare = nullptr);

 private:
  std::string game_id_;
  Millis shown_at_ = 0;
  std::optional<Millis> rated_at_;
  ScrollList list_;
};

}  // namespace tenwide::ui
