#include "client/ui/screens/solo_result.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "client/ui/paint/confetti.hpp"
#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/statistics.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/result_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/replay/performance.hpp"
#include "common/rules/tally.hpp"

namespace tenwide::ui {
namespace {

constexpr float kResultGap = 6;
constexpr float kNotesHeight = 52;
constexpr Millis kRevealTime = 700;
constexpr Millis kBurstTime = 1400;

/// Beams from the middle of `rect`, which end at its edges.
void draw_beams(Canvas& canvas, Rect rect, Colour colour, float share) {
  constexpr int kBeams = 16;
  constexpr float kStep = 2 * std::numbers::pi_v<float> / kBeams;
  const auto edge_at = [&](float angle) {
    const Vec way{std::cos(angle) * rect.w / 2, std::sin(angle) * rect.h / 2};
    return rect.centre() + way * (share / std::max(std::abs(std::cos(angle)), std::abs(std::sin(angle))));
  };
  for (int beam = 0; beam < kBeams; ++beam) {
    const float angle = kStep * (static_cast<float>(beam) + share - 0.75F);
    canvas.polygon({rect.centre(), edge_at(angle), edge_at(angle + kStep / 2)}, colour);
  }
}

void draw_verdict_note(Canvas& canvas, Rect rect, const SoloVerdict::Remark& note) {
  canvas.rounded(rect, kRadius, theme::kWell.faded(0.6F));
  rect = rect.inset(4, 5);
  const Rect top = rect.cut_top(note.detail.empty() ? rect.h : 24);
  canvas.text(top, note.headline,
              fitted(canvas, note.headline, top.w, {18, note.colour, Align::Centre, true}));
  canvas.text(rect, note.detail, fitted(canvas, note.detail, rect.w, {11, theme::kMuted, Align::Centre}));
}

void draw_verdict_notes(Canvas& canvas, Rect rect, const SoloVerdict& verdict) {
  const bool both = !verdict.best.headline.empty();
  if (both) draw_verdict_note(canvas, rect.cut_left((rect.w - kResultGap) / 2, kResultGap), verdict.best);
  draw_verdict_note(canvas, rect, verdict.rank);
}

/// The pieces and the five rates, and then what the headline has left unsaid.
std::vector<ShownStatistic> final_statistics(const client::Table& table, const rules::Board& board,
                                             rules::Statistic headline) {
  using enum rules::Statistic;
  const replay::Performance played{board.time, board.locks, board.attack(), rules::garbage_gone(board),
                                   table.seats.front().keys};
  std::vector<ShownStatistic> shown;
  for (const rules::Statistic rate : {Speed, KeysPerPiece, Finesse, AttackRate, VersusScore})
    shown.push_back({title_of(rate), value_of(rate, played)});
  if (played.keys && played.keys->faults == 0) shown[2].colour = theme::kGood;
  shown.insert(shown.begin(), {tr("Pieces"), grouped(board.locks)});
  // Without bonuses, the score is the lines.
  const rules::Statistic score = board.ruleset->mechanics.bonuses ? Score : Level;
  if (headline != Lines) shown.push_back({title_of(Lines), grouped(board.lines)});
  for (const rules::Statistic count : {Time, score}) {
    if (count != headline && shown.size() < 8) shown.push_back({title_of(count), value_of(count, board)});
  }
  return shown;
}

void draw_final_statistics(Canvas& canvas, Rect rect, const std::vector<ShownStatistic>& shown, int columns) {
  const int rows = (static_cast<int>(shown.size()) + columns - 1) / columns;
  const float height = rect.h / static_cast<float>(rows);
  int index = 0;
  for (const ShownStatistic& statistic : shown) {
    const Rect cell = rect.cell(index++, columns, height, 0);
    Rect place = cell.centred(cell.w - 4, std::min(height - 2, 36.F));
    const float unit = place.h / 32;
    canvas.text(place.cut_top(12 * unit), statistic.title, {10 * unit, theme::kMuted, Align::Centre});
    canvas.text(place, statistic.value, {15 * unit, statistic.colour, Align::Centre, true});
  }
}

SoloResult::NextStep draw_result_buttons(DrawContext& context, Gui& gui, Rect again, Rect others,
                                         const client::Table& table) {
  const bool saved = table.saving && table.saving->state() == pb::Saving::SAVED;
  const bool back = button(gui, "back", others.column(0, 3, kResultGap), tr("Back"), {.size = 13});
  if (button(gui, "replay", others.column(1, 3, kResultGap), tr("Replay"), {.enabled = saved, .size = 13}))
    context.queue(opening(replay_screen_of_game, table.game_id));
  if (button(gui, "review", others.column(2, 3, kResultGap), tr("Review"), {.enabled = saved, .size = 13}))
    context.queue(opening(review_screen_of_game, table.game_id));
  if (button(gui, "again", again, tr("Again"), {.primary = true, .size = 15}))
    return SoloResult::NextStep::Again;
  return back || gui.take(Gesture::Kind::Back) ? SoloResult::NextStep::Back : SoloResult::NextStep::None;
}

}  // namespace

void SoloResult::update(Context& context, const PersonalBest& best) {
  const client::Model& model = context.model();
  const rules::Board* board = context.session().own_board();
  if (!model.table || board == nullptr) return;
  if (!shown_at_) shown_at_ = context.now;
  verdict_ = verdict_of(*model.table, *board, best.marks(model));
  if (!verdict_.new_best || celebrated_at_) return;
  celebrated_at_ = context.now;
  context.play(Cue::Record);
  context.redraw_in(0);
}

void SoloResult::draw_headline(DrawContext& context, Canvas& canvas, Rect rect,
                               const rules::Board& board) const {
  const rules::Ruleset& ruleset = *board.ruleset;
  const Colour hue =
      celebrated_at_ ? theme::kAccent : colour_of(canvas, rules::cell_of(ruleset.emblem), false);
  const float reveal = eased_progress(context, shown_at_.value_or(0), kRevealTime);
  const float burst = celebrated_at_ ? eased_progress(context, *celebrated_at_, kBurstTime) : reveal;
  canvas.rounded(rect, kRadius, theme::kWell);
  canvas.gradient(rect.inset(2), hue.faded(0.04F), hue.faded(celebrated_at_ ? 0.3F : 0.18F));
  draw_beams(canvas, rect.inset(2), hue.faded(celebrated_at_ ? 0.13F : 0.05F), burst);
  canvas.outline(rect, kRadius, 2, hue.faded(celebrated_at_ ? 1 : 0.45F));

  const float size = std::min(rect.h * 0.42F, 58.F);
  Rect rest = rect.centred(rect.w - 16, size * 1.15F + 40);
  const std::string ribbon = celebrated_at_ ? tr("New personal best!") : title_of(ruleset);
  const Rect plate = rest.cut_top(22, 1).centred(canvas.width_of(ribbon, 14) + 36, 22);
  if (celebrated_at_) canvas.rounded(plate, plate.h / 2, hue);
  canvas.text(plate, ribbon, {14, celebrated_at_ ? theme::kOnAccent : hue, Align::Centre, true});

  const bool lines = verdict_.statistic == rules::Statistic::Lines;
  canvas.text(rest.cut_top(size * 1.15F).moved(0, 8 * (1 - reveal)),
              lines ? grouped(board.lines) : value_of(verdict_.statistic, board),
              {size, theme::kText.faded(0.3F + reveal), Align::Centre, true});
  canvas.text(rest, lines ? tr("Lines cleared") : title_of(verdict_.statistic),
              {12, theme::kText.faded(0.75F), Align::Centre});
}

SoloResult::NextStep SoloResult::draw(DrawContext& context, Gui& gui) const {
  const auto& table = context.model().table;
  const rules::Board* board = context.session().own_board();
  if (!table || board == nullptr) return NextStep::None;
  Canvas& canvas = gui.canvas;
  const bool wide = canvas.wide();
  const float width = wide ? 540 : 304;
  const bool flagged = table->saving && table->saving->flag() != pb::FLAG_NONE;
  const bool saved = table->saving && table->saving->state() == pb::Saving::SAVED;
  const std::string status = explain(table->saving) + (flagged ? "\n" + explain(table->saving->flag()) : "");
  const float status_height = canvas.height_of(status, width - 32, 11);
  const float button_height = canvas.finger_sized(kButtonHeight);
  const float height = wide ? 204 + status_height + button_height : 272 + status_height + 2 * button_height;

  Rect inside = dialog(gui, canvas.area(), ending_text(*board), std::min(height, 398.F), width);
  Rect others = inside.cut_bottom(button_height, kResultGap);
  const Rect again = wide ? others.cut_right(176, kResultGap) : inside.cut_bottom(button_height, kResultGap);
  const Rect status_line = inside.cut_bottom(status_height, 4);
  const Rect figures = wide ? inside.cut_right(176, kResultGap) : inside.cut_bottom(68, 4);
  const Rect notes = inside.cut_bottom(kNotesHeight, kResultGap);

  draw_headline(context, canvas, inside, *board);
  draw_verdict_notes(canvas, notes, verdict_);
  if (wide) canvas.rounded(figures, kRadius, theme::kWell.faded(0.6F));
  draw_final_statistics(canvas, figures.inset(0, wide ? 6 : 0),
                        final_statistics(*table, *board, verdict_.statistic), wide ? 2 : 4);
  const Colour colour = saved ? theme::kGood : theme::kMuted;
  canvas.paragraph(status_line, status, {11, flagged ? theme::kDanger : colour, Align::Centre});
  const NextStep choice = draw_result_buttons(context, gui, again, others, *table);
  if (celebrated_at_ && !context.settings().reduced_motion &&
      draw_confetti(canvas, canvas.area(), context.now() - *celebrated_at_)) {
    context.redraw_in(16);
  }
  return choice;
}

}  // namespace tenwide::ui
