#pragma once

#include <cstdint>
#include <span>

#include "client/ui/paint/canvas.hpp"

namespace tenwide::ui {

/// Results in the order that they were played. Better is always higher up, even where it is the lower number.
struct ProgressChart {
  std::span<const std::int64_t> values;
  std::int64_t best = 0;  ///< At the top edge.
  std::int64_t worst = 0;
  /// The values are separate games, so they are dots round a line of their average. A rating is the line.
  bool scattered = true;
  Colour colour = theme::kGood;
};

/// Just the line.
void draw_trend(Canvas& canvas, Rect rect, const ProgressChart& chart);
/// With the dots, of which each that beat all before it stands out.
void draw_progress(Canvas& canvas, Rect rect, const ProgressChart& chart);

}  // namespace tenwide::ui
