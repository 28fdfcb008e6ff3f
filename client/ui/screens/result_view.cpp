#include "client/ui/screens/result_view.hpp"

#include <algorithm>

#include "client/ui/paint/confetti.hpp"
#include "client/ui/screens/result_banner.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/standings.hpp"
#include "common/wire/result.hpp"

namespace tenwide::ui {
namespace {

constexpr float kLowestChart = 76;
constexpr float kIdealChart = 130;
constexpr float kHighestChart = 190;
constexpr float kPartGap = 6;
constexpr Millis kChartTime = 900;
constexpr Millis kRatingDelay = 400;
constexpr Millis kRatingTime = 1400;

}  // namespace

float eased_progress(DrawContext& context, Millis start, Millis duration) {
  const Millis elapsed = context.now() - start;
  if (elapsed >= duration || context.settings().reduced_motion) return 1;
  context.redraw_in(16);
  const float left = 1 - static_cast<float>(std::max<Millis>(elapsed, 0)) / static_cast<float>(duration);
  return 1 - left * left;
}

void ResultView::update(Millis now, const client::Table& table) {
  if (game_id_ != table.game_id) {
    game_id_ = table.game_id;
    shown_at_ = now;
    rated_at_.reset();
  }
  if (!rated_at_ && table.saving && table.saving->has_rating()) rated_at_ = now;
}

float ResultView::ideal_height(const client::Table& table) {
  return banner_height(table) + kPartGap + standings_height(table) + (has_chart(table) ? kIdealChart : 0);
}

void ResultView::draw(DrawContext& context, Gui& gui, Rect area, const client::Table& table,
                      const pb::Room* room, Rect* spare) {
  Canvas& canvas = gui.canvas;
  draw_result_banner(canvas, area.cut_top(banner_height(table), kPartGap), table, room,
                     rated_at_ ? eased_progress(context, *rated_at_ + kRatingDelay, kRatingTime) : 0);

  // A long list scrolls to leave the chart its place, but always shows a few rows.
  const float needed = standings_height(table);
  const float rows = std::min(needed, spare != nullptr ? area.h : standings_height(4));
  std::optional<Rect> chart;
  if (has_chart(table) && area.h - rows >= kLowestChart) {
    chart = area;
    area = chart->cut_top(std::clamp(area.h - kIdealChart, rows, needed));
    chart->h = std::min(chart->h, kHighestChart);
  } else if (has_chart(table) && spare != nullptr) {
    chart = spare->cut_top(std::min(spare->h * 0.45F, kIdealChart), kPartGap);
  }
  draw_standings(gui, area, table, room, list_);
  if (chart) draw_attack_chart(canvas, *chart, table, eased_progress(context, shown_at_, kChartTime));

  const bool celebrated = table.own_seat ? viewer_won(table) : wire::winning_seat(*table.result).has_value();
  const bool more_to_come = table.result->has_set() && !table.result->set().has_winner();
  if (celebrated && !more_to_come && !context.settings().reduced_motion &&
      draw_confetti(canvas, canvas.area(), context.now() - shown_at_)) {
    context.redraw_in(16);
  }
}

}  // namespace tenwide::ui
