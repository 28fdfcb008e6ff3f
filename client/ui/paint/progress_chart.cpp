#include "client/ui/paint/progress_chart.hpp"

#include <algorithm>
#include <cstddef>

namespace tenwide::ui {
namespace {

Vec chart_point(Rect rect, const ProgressChart& chart, std::size_t index) {
  const auto share = [](auto part, auto whole) {
    return whole == 0 ? 0.5F : static_cast<float>(part) / static_cast<float>(whole);
  };
  return {rect.x + rect.w * share(index, chart.values.size() - 1),
          rect.y + rect.h * share(chart.values[index] - chart.best, chart.worst - chart.best)};
}

/// The average of the games round this one: more of them in a longer chart.
Vec trend_point(Rect rect, const ProgressChart& chart, std::size_t index) {
  const std::size_t reach = chart.scattered ? chart.values.size() / 12 : 0;
  const std::size_t first = index - std::min(index, reach);
  const std::size_t end = std::min(index + reach + 1, chart.values.size());
  float sum = 0;
  for (std::size_t near = first; near < end; ++near) sum += chart_point(rect, chart, near).y;
  return {chart_point(rect, chart, index).x, sum / static_cast<float>(end - first)};
}

}  // namespace

void draw_trend(Canvas& canvas, Rect rect, const ProgressChart& chart) {
  for (std::size_t index = 1; index < chart.values.size(); ++index)
    canvas.line(trend_point(rect, chart, index - 1), trend_point(rect, chart, index), 2, chart.colour);
}

void draw_progress(Canvas& canvas, Rect rect, const ProgressChart& chart) {
  canvas.fill({rect.x, rect.y, rect.w, canvas.whole(1)}, theme::kAccent.faded(0.4F));
  for (int step = 1; step <= 4; ++step)
    canvas.fill({rect.x, rect.y + rect.h * static_cast<float>(step) / 4, rect.w, canvas.whole(1)},
                theme::kGrid);
  draw_trend(canvas, rect, chart);
  float highest = rect.bottom() + 1;
  for (std::size_t index = 0; index < chart.values.size(); ++index) {
    const Vec point = chart_point(rect, chart, index);
    const bool beats_all = point.y < highest;
    highest = std::min(highest, point.y);
    const float side = beats_all ? 6 : 4;
    const Colour colour = beats_all ? theme::kText : chart.colour.faded(0.5F);
    canvas.chamfered({point.x - side / 2, point.y - side / 2, side, side}, 1, colour, colour);
  }
}

}  // namespace tenwide::ui
