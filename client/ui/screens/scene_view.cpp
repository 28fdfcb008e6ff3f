#include "client/ui/screens/scene_view.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/countdown.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/touch_guide.hpp"

namespace tenwide::ui {
namespace {

Mood mood_of(const SeatView& seat) {
  if (seat.board == nullptr) return {.in_game = true};
  const rules::Board& board = *seat.board;
  const rules::LevelCurve& levels = board.ruleset->levels;
  const int stage = levels.lines > 0 || levels.time > 0 ? board.level() - 1 : board.lines / 10;
  return {.in_game = !board.over(), .stage = std::max(stage, 0), .danger = seat.in_danger()};
}

}  // namespace

void SceneView::enlarge(std::size_t seat) {
  large_ = seat;
  chosen_when_out_ = false;
  large_out_at_.reset();
  effects_.clear();
}

void SceneView::choose_seat(std::size_t seat) {
  enlarge(seat);
  just_chosen_ = true;
}

void SceneView::choose_large(const Scene& scene, Millis now) {
  if (scene.game_id != game_id_ || large_ >= scene.seats.size()) {
    game_id_ = scene.game_id;
    reported_.reset();
    events_ = {};
    enlarge(scene.first_choice);
  }
  if (std::exchange(just_chosen_, false)) chosen_when_out_ = scene.seats[large_].out();
  // A top-out that was only predicted can be undone.
  if (const auto own = scene.own_seat(); own && *own != large_ && !scene.seats[*own].out()) enlarge(*own);
  if (chosen_when_out_ || scene.seats.size() <= 2 || !scene.seats[large_].out()) {
    large_out_at_.reset();
    return;
  }
  // Long enough to see the field go out.
  constexpr Millis kLingerTime = 700;
  if (!large_out_at_) large_out_at_ = now;
  if (now < *large_out_at_ + kLingerTime) return;
  std::optional<std::size_t> playing;
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    if (scene.seats[seat].out()) continue;
    // A teammate comes first.
    if (!playing || (scene.same_side(seat, large_) && !scene.same_side(*playing, large_))) playing = seat;
  }
  if (playing) enlarge(*playing);
}

void SceneView::update(Context& context, const Scene& scene) {
  constexpr std::size_t kMostSeatsWithEffects = 8;
  const std::size_t before = large_;
  choose_large(scene, context.now);
  if (large_ != before) context.redraw_in(0);
  if (large_ < scene.seats.size()) context.mood = mood_of(scene.seats[large_]);
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    const SeatView& view = scene.seats[seat];
    if (view.board == nullptr || view.paused ||
        (seat != large_ && scene.seats.size() > kMostSeatsWithEffects))
      continue;
    for (const Cue cue : effects_[seat].observe(*view.board, context.now)) {
      if (seat == large_) context.play(cue);
    }
  }
  if (scene.seats.size() > 1) return follow_match(context, scene);
  const Millis beat = countdown_beat(scene.solo_starts_in);
  if (scene.seats.front().board == nullptr || std::exchange(count_, beat) == beat) return;
  context.play(beat > 0 ? Cue::Tick : Cue::Start);
  context.redraw_in(0);
}

void SceneView::follow_match(Context& context, const Scene& scene) {
  const MatchEvents::Tidings tidings = events_.observe(scene, large_, context.now);
  const Millis count = scene.count(context.now);
  if (std::exchange(count_, count) != count && count > 0) context.play(Cue::Tick);
  if (tidings.attacked) context.play(Cue::Incoming);
  if (tidings.endangered) context.play(Cue::Danger);
  // The end of a duel has a sound and a banner of its own.
  if (tidings.victim && scene.seats.size() > 2) {
    context.play(Cue::Knockout);
    effects_[large_].call_out({tr("K.O."), std::string(scene.seats[*tidings.victim].name)}, context.now);
  }
}

void SceneView::update_live(Context& context, const Scene& scene) {
  update(context, scene);
  if (scene.seats.size() > 2 && !scene.seats[large_].own && reported_ != large_) {
    reported_ = large_;
    context.session().focus(large_);
  }
}

void SceneView::draw_effects(DrawContext& context, Canvas& canvas, Rect field, const Scene& scene,
                             std::size_t seat) const {
  const auto effects = effects_.find(seat);
  if (effects == effects_.end() || scene.seats[seat].paused) return;
  if (const auto soon =
          effects->second.draw(canvas, field, context.now(), context.settings().reduced_motion)) {
    context.redraw_in(*soon);
  }
}

ClassicPanel SceneView::draw_classic(DrawContext& context, Canvas& canvas, const Scene& scene) const {
  FieldStyle look = field_style_of(context.settings());
  look.hint = scene.hint;
  const ClassicPanel panel = draw_classic_panel(canvas, scene.seats.front(), look);
  context.note_field(canvas, panel.field);
  draw_effects(context, canvas, panel.field, scene, 0);
  return panel;
}

void SceneView::draw_panel(DrawContext& context, Canvas& canvas, SeatPanel& panel, const Scene& scene) const {
  const SeatView& view = scene.seats[panel.seat];
  const bool in_match = scene.seats.size() > 1;
  FieldStyle look = field_style_of(context.settings());
  if (panel.seat == large_) {
    look.hint = scene.hint;
    look.hold_first = scene.hold_first;
  }
  if (panel.compact) {
    draw_compact_player(canvas, panel.parts, view, scene.ruleset, in_match, look);
  } else {
    panel.parts.field = draw_player(canvas, panel.parts.whole, view, scene.ruleset, in_match, look);
  }
  if (panel.seat == large_) context.note_field(canvas, panel.parts.field);
  draw_effects(context, canvas, panel.parts.field, scene, panel.seat);
  if (scene.solo_starts_in > 0)
    draw_countdown(canvas, panel.parts.field, scene.solo_starts_in, context.settings().reduced_motion);
  if (view.own && view.board != nullptr && !view.board->over() && !view.paused) {
    // A clock with hundredths is new in every frame.
    context.redraw_in(scene.ruleset->ranked_by_time() ? 16 : 1000 - view.board->time % 1000);
  }
}

CompactLayout SceneView::draw_compact(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene,
                                      bool menu) const {
  // A phone on its side keeps room for thumbs.
  constexpr float kNarrowestSide = 140;
  const SeatView& seat = scene.seats.front();
  SeatPanel panel{0, true,
                  compact_layout(canvas, area.inset(canvas.wide() ? kNarrowestSide : 0, 0), *scene.ruleset,
                                 {.menu = menu, .name = !seat.own && !seat.name.empty()})};
  draw_panel(context, canvas, panel, scene);
  return panel.parts;
}

Rect SceneView::draw(DrawContext& context, Gui& gui, Rect area, const Scene& scene) {
  if (context.touch_screen()) area = area.inset(2, 3);
  if (scene.seats.size() > 1) return draw_match(context, gui, area, scene, {}, "").panels.back().parts.field;
  if (context.touch_screen()) return draw_compact(context, gui.canvas, area, scene, false).field;
  SeatPanel panel{.parts = {.whole = area}};
  draw_panel(context, gui.canvas, panel, scene);
  return panel.parts.field;
}

void draw_cut_off(const DrawContext& context, Canvas& canvas, Rect field) {
  if (!context.session().cut_off()) return;
  std::string more = context.touch_screen() ? tr("You cannot steer, and the game goes on.")
                                            : tr("Your keys do nothing, and the game goes on.");
  if (context.model().link.server_stopped) more = tr("The game goes on when you are back.");
  canvas.fill(field, theme::kWell.faded(0.5F));
  Rect plate = field.centred(field.w, canvas.height_of(more, field.w - 12, 11) + 40);
  canvas.fill(plate, theme::kPanel.faded(0.94F));
  plate = plate.inset(6, 5);
  canvas.text(plate.cut_top(26), tr("No connection"), {17, theme::kDanger, Align::Centre, true});
  canvas.paragraph(plate, more, {11, theme::kText, Align::Centre});
}

std::vector<std::string> status_of(const DrawContext& context) {
  const client::Model& model = context.model();
  std::vector<std::string> words;
  if (model.table && model.table->practice) words.push_back(tr("Practice"));
  if (model.table && model.table->watchers > 0) words.push_back(tr("{} watching", model.table->watchers));
  if (model.link.ping && context.address() && context.needs_server())
    words.push_back(tr("Ping {} ms", *model.link.ping));
  return words;
}

std::string status_line(const DrawContext& context, const std::string& lead) {
  std::string words = lead;
  for (const std::string& word : status_of(context)) words += "  ·  " + word;
  return words;
}

void draw_panel_margins(const DrawContext& context, Canvas& canvas, Rect panel, const Scene& scene) {
  constexpr float kMargin = 190;
  if (panel.x < kMargin + 40) return;
  Rect left{panel.x - kMargin - 24, panel.y + 16, kMargin, 100};
  canvas.text(left.cut_top(30), title_of(*scene.ruleset), {22, theme::kText, Align::Right, true});
  canvas.text(left.cut_top(20), scene.seats.front().name, {13, theme::kAccent, Align::Right});
  canvas.text(left.cut_top(18), server_text(context), {11, theme::kMuted, Align::Right});
  if (context.model().activity == client::Activity::Solo) {
    const Rect right{panel.right() + 24, panel.y + 18, kMargin, 216};
    if (context.touch_screen()) {
      draw_touch_guide(canvas, {right.x, right.y, right.w, 440}, {.scheme = client::TouchScheme::Swipes},
                       scene.ruleset->actions);
    } else {
      draw_controls(context, canvas, right, scene.ruleset->actions);
    }
  }
}

bool draw_panel_buttons(DrawContext& context, Gui& gui, Rect& column, const Scene& scene, WidgetKey key,
                        const std::string& label) {
  const float height = gui.canvas.finger_sized(34);
  Rect buttons = column.cut_bottom(3 * height + 12, kGap);
  for (const std::string& word : status_of(context)) {
    gui.canvas.text(column.cut_bottom(15), word, {10, theme::kMuted, Align::Centre});
  }
  const auto open = [&](Intent screen) {
    context.queue([](Context& later) { later.session().pause_if_allowed(); });
    context.queue(std::move(screen));
  };
  const auto next = [&] { return buttons.cut_top(height, 6); };
  if (button(gui, "leaderboard", next(), tr("Leaderboard"), {.size = 11}))
    open(opening(leaderboard_screen, scene.ruleset->id));
  if (button(gui, "about", next(), tr("About"), {.size = 11})) open(opening(about_screen));
  return button(gui, key, next(), label, {.preferred = true, .size = 11});
}

}  // namespace tenwide::ui
