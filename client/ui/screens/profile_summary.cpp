#include "client/ui/screens/profile_summary.hpp"

#include <algorithm>

#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/progress_chart.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/mode_choice.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {
namespace {

bool has_best(const pb::Profile::Summary& summary) {
  return !summary.best().game_id().empty();
}

Colour colour_of_mode(const Canvas& canvas, const rules::Ruleset& ruleset) {
  return colour_of(canvas, rules::cell_of(ruleset.emblem), false);
}

std::string headline_of(const rules::Ruleset& ruleset, const pb::Profile::Summary& summary) {
  if (summary.has_rating()) return std::to_string(summary.rating()) + (summary.provisional() ? "?" : "");
  return has_best(summary) ? ranked_value_text(ruleset, summary.best().value()) : "–";
}

std::string rank_text_of(const pb::Profile::Summary& summary) {
  if (summary.rank() == 0) return "";
  const std::string rank = grouped(summary.rank());
  return summary.best().bot() ? tr("#{} among bots", rank) : "#" + rank;
}

std::string played_text_of(const pb::Profile::Summary& summary) {
  std::string games = tr_plural("{} game", "{} games", summary.solo_games());
  if (summary.matches() == 0) return games;
  const std::string matches =
      tr_plural("{} match, {} won", "{} matches, {} won", summary.matches(), summary.matches_won());
  return summary.solo_games() == 0 ? matches : games + " · " + matches;
}

ProgressChart chart_of(const Canvas& canvas, const rules::Ruleset& ruleset,
                       const pb::Profile::Summary& summary) {
  ProgressChart chart{.values = {summary.chart().data(), static_cast<std::size_t>(summary.chart_size())},
                      .scattered = !summary.has_rating(),
                      .colour = colour_of_mode(canvas, ruleset).mixed(theme::kText, 0.2F)};
  chart.best = chart.worst = has_best(summary) ? summary.best().value() : summary.rating();
  for (const std::int64_t value : chart.values) {
    chart.best = std::max(chart.best, value);
    chart.worst = std::min(chart.worst, value);
  }
  if (ruleset.ranking == rules::Ranking::ShortestTime) std::swap(chart.best, chart.worst);
  return chart;
}

void draw_chart_well(Canvas& canvas, Rect rect, const rules::Ruleset& ruleset,
                     const pb::Profile::Summary& summary) {
  canvas.rounded(rect, kRadius, theme::kWell);
  if (summary.chart_size() < 2) {
    return empty_state(canvas, rect,
                       ruleset.ranking == rules::Ranking::Rating
                           ? tr("The chart starts after two rated matches.")
                           : tr("The chart starts after two ranked games."));
  }
  const ProgressChart chart = chart_of(canvas, ruleset, summary);
  Rect plot = rect.inset(10, 3);
  canvas.text(plot.cut_top(15, 3), ranked_value_text(ruleset, chart.best), {10, theme::kAccent});
  Rect foot = plot.cut_bottom(15, 3);
  foot.cut_left(canvas.text(foot, ranked_value_text(ruleset, chart.worst), {10, theme::kMuted}), kGap);
  canvas.text(foot, tr("The latest {}", summary.chart_size()), {10, theme::kMuted, Align::Right});
  draw_progress(canvas, plot, chart);
}

}  // namespace

std::string ranked_value_text(const rules::Ruleset& ruleset, std::int64_t value) {
  if (ruleset.ranking == rules::Ranking::ShortestTime) return text::duration_text(value);
  return ruleset.ranking == rules::Ranking::Rating ? std::to_string(value) : grouped(value);
}

bool summary_row(const DrawContext& context, Gui& gui, Rect rect, const pb::Profile::Summary& summary) {
  Canvas& canvas = gui.canvas;
  const rules::SharedRuleset ruleset = context.model().modes.ruleset_of(summary.mode_id());
  const bool pressed = tinted_row(gui, "summary", rect, theme::kPanel);
  rect = rect.inset(8, 0).centred(rect.w, 44);
  draw_piece(canvas, rect.cut_left(34, kGap), 8, ruleset->emblem, ruleset->rotation(),
             context.settings().patterns);
  Rect upper = rect.cut_top(17);
  upper.cut_left(canvas.text(upper, title_on_server(context.model().modes, *ruleset),
                             {12, colour_of_mode(canvas, *ruleset)}),
                 kGap);
  const Rect figures = rect.cut_left(rect.w * 0.66F, kGap);
  const float taken = canvas.text(figures, headline_of(*ruleset, summary), {.size = 20, .bold = true});
  canvas.text({figures.x + taken + kGap, figures.y + 2, figures.w - taken - kGap, figures.h},
              rank_text_of(summary), {.size = 12, .colour = theme::kAccent, .bold = true});
  canvas.text(upper, played_text_of(summary), {10, theme::kMuted, Align::Right});
  draw_trend(canvas, rect.inset(0, 3), chart_of(canvas, *ruleset, summary));
  return pressed;
}

void draw_summary_card(DrawContext& context, Gui& gui, Rect rect, const pb::Profile::Summary& summary) {
  Canvas& canvas = gui.canvas;
  const rules::SharedRuleset ruleset = context.model().modes.ruleset_of(summary.mode_id());
  const pb::Best& best = summary.best();
  card(canvas, rect);
  rect = rect.inset(10);
  Rect head = rect.cut_top(52, 2);
  const bool watchable = has_best(summary) && !best.replay_gone();
  const Rect watch = head.cut_right(watchable ? 72 : 0, 4).centred(72, canvas.finger_sized(30));
  const bool rated = ruleset->ranking == rules::Ranking::Rating;
  canvas.text(
      head.cut_top(16),
      title_on_server(context.model().modes, *ruleset) + " · " + (rated ? tr("Rating") : tr("Personal best")),
      {12, theme::kMuted});
  canvas.text(head, headline_of(*ruleset, summary), {.size = 30, .colour = theme::kAccent, .bold = true});
  if (watchable && button(gui, "best", watch, tr("Replay"), {.size = 12}))
    context.queue(opening(replay_screen_of_game, best.game_id()));

  if (summary.rank() > 0) {
    Rect line = rect.cut_top(18);
    line.cut_left(canvas.text(line, rank_text_of(summary), {.size = 13, .bold = true}), kGap);
    canvas.text(line,
                summary.has_rating() ? tr("Rated: {} won, {} lost, {} drawn", summary.wins(),
                                          summary.losses(), summary.draws())
                                     : context.date_text(best.finished_at_ms()),
                {11, theme::kMuted});
  }
  canvas.text(rect.cut_top(16), played_text_of(summary), {11, theme::kMuted});
  if (summary.provisional())
    canvas.text(rect.cut_top(16), tr("Provisional: the rating rests on few opponents."), {11, theme::kMuted});
  rect.cut_top(6);
  draw_chart_well(canvas, rect, *ruleset, summary);
}

}  // namespace tenwide::ui
