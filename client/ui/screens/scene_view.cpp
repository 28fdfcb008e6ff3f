#include "client/ui/screens/scene_view.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/touch_guide.hpp"

namespace tenwide::ui {
namespace {

bool is_out(const SeatView& seat) {
  return seat.board != nullptr && seat.board->over() && seat.board->ending != rules::Ending::Survived;
}

bool is_own_and_alive(const SeatView& seat) {
  return seat.own && !is_out(seat);
}

}  // namespace

void Scene::assign_places() {
  for (SeatView& seat : seats) {
    if (!is_out(seat)) continue;
    const auto outlasts = [&](const SeatView& other) {
      return !is_out(other) || other.board->time > seat.board->time;
    };
    seat.place = 1 + static_cast<int>(std::ranges::count_if(seats, outlasts));
  }
}

Scene scene_of(const client::Session& session, const rules::SharedRuleset& otherwise) {
  const auto& table = session.model().table;
  if (!table || table->seats.empty()) return {.ruleset = otherwise, .seats = {SeatView{}}};
  Scene scene{.game_id = table->game_id,
              .ruleset = table->ruleset,
              .first_choice = table->own_seat.value_or(table->followed_seat.value_or(0))};
  for (const client::Seat& seat : table->seats) {
    scene.seats.push_back({.name = seat.name,
                           .bot = seat.bot,
                           .paused = seat.paused,
                           .board = seat.board ? &*seat.board : nullptr});
  }
  if (table->own_seat) {
    SeatView& own = scene.seats[*table->own_seat];
    own.own = true;
    own.paused = session.paused();
    if (session.own_board() != nullptr) own.board = session.own_board();
  }
  scene.assign_places();
  return scene;
}

void SceneView::enlarge(std::size_t seat) {
  large_ = seat;
  chosen_when_out_ = false;
  large_out_at_.reset();
  forget();
}

void SceneView::choose_seat(std::size_t seat) {
  enlarge(seat);
  just_chosen_ = true;
}

void SceneView::choose_large(const Scene& scene, Millis now) {
  if (scene.game_id != game_id_ || large_ >= scene.seats.size()) {
    game_id_ = scene.game_id;
    reported_.reset();
    enlarge(scene.first_choice);
  }
  if (std::exchange(just_chosen_, false)) chosen_when_out_ = is_out(scene.seats[large_]);
  // A top-out that was only predicted can be undone.
  const auto own = std::ranges::find_if(scene.seats, is_own_and_alive);
  if (own != scene.seats.end() && !scene.seats[large_].own) {
    enlarge(static_cast<std::size_t>(own - scene.seats.begin()));
  }
  if (chosen_when_out_ || scene.seats.size() <= 2 || !is_out(scene.seats[large_])) {
    large_out_at_.reset();
    return;
  }
  // Long enough to see the field go out.
  constexpr Millis kLingerTime = 700;
  if (!large_out_at_) large_out_at_ = now;
  const auto playing = std::ranges::find_if_not(scene.seats, is_out);
  if (playing != scene.seats.end() && now >= *large_out_at_ + kLingerTime) {
    enlarge(static_cast<std::size_t>(playing - scene.seats.begin()));
  }
}

void SceneView::update(Context& context, const Scene& scene) {
  const std::size_t before = large_;
  choose_large(scene, context.now);
  if (large_ != before) context.redraw_in(0);
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    const SeatView& view = scene.seats[seat];
    if (view.board == nullptr || view.paused || (seat != large_ && scene.seats.size() > 2)) continue;
    for (const Cue cue : effects_[seat].observe(*view.board, context.now)) {
      if (seat == large_) context.play(cue);
    }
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
  draw_effects(context, canvas, panel.field, scene, 0);
  return panel;
}

FieldStyle SceneView::large_style(const DrawContext& context, const Scene& scene) {
  FieldStyle look = field_style_of(context.settings());
  look.hint = scene.hint;
  look.hold_first = scene.hold_first;
  return look;
}

void SceneView::draw_over_large(DrawContext& context, Canvas& canvas, Rect field, const Scene& scene,
                                std::size_t seat) const {
  const SeatView& view = scene.seats[seat];
  draw_effects(context, canvas, field, scene, seat);
  if (view.own && view.board != nullptr && !view.board->over() && !view.paused) {
    context.redraw_in(1000 - view.board->time % 1000);
  }
}

Rect SceneView::draw_large(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene,
                           std::size_t seat) const {
  const Rect field = draw_player(canvas, area, scene.seats[seat], scene.ruleset, scene.seats.size() > 1,
                                 large_style(context, scene));
  draw_over_large(context, canvas, field, scene, seat);
  return field;
}

bool SceneView::steered(const Scene& scene) const {
  return is_own_and_alive(scene.seats[large_]);
}

/// A player sees the others, as does anyone where space is short for a duel. Otherwise every seat is shown,
/// so that each keeps its place when chosen.
std::vector<std::size_t> SceneView::small_seats(const Scene& scene, bool compact) const {
  const bool others_only = steered(scene) || (compact && scene.seats.size() <= 2);
  std::vector<std::size_t> seats;
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    if (!others_only || seat != large_) seats.push_back(seat);
  }
  return seats;
}

void SceneView::draw_small(DrawContext& context, Gui& gui, const Scene& scene,
                           const std::vector<std::size_t>& seats, const std::vector<Rect>& places) {
  auto place = places.begin();
  for (const std::size_t seat : seats) {
    const Rect whole = *place++;
    const Rect field = draw_small_player(gui.canvas, whole, scene.seats[seat], context.settings().patterns);
    if (steered(scene)) continue;
    const Gui::State state = gui.widget("seat", whole, seat == large_);
    gui.label(scene.seats[seat].name);
    if (state.hovered || state.ringed || seat == large_) {
      gui.canvas.outline(field.inset(-1.5F), 2, 1.5F, seat == large_ ? theme::kAccent : theme::kText);
    }
    if (state.activated) context.queue([this, seat](Context&) { choose_seat(seat); });
  }
}

Rect SceneView::draw(DrawContext& context, Gui& gui, Rect area, const Scene& scene) {
  Canvas& canvas = gui.canvas;
  if (context.touch_screen()) return draw_compact(context, gui, area.inset(2, 3), scene, false).field;
  if (scene.seats.size() == 1) return draw_large(context, canvas, area, scene, 0);

  const float width = player_width(area.h, scene.ruleset->mechanics);
  if (scene.seats.size() == 2 && canvas.wide()) {
    area = area.centred(2 * width + 40, area.h);
    draw_large(context, canvas, area.column(1, 2, 12), scene, 1 - large_);
    return draw_large(context, canvas, area.column(0, 2, 12), scene, large_);
  }
  Rect grid;
  if (canvas.wide()) {
    area = area.centred(width + 620, area.h);
    grid = area.cut_right(std::max(area.w - width - kGap, area.w * 0.45F), kGap);
  } else {
    grid = area.cut_top(std::max(area.h * 0.25F, area.h - area.w * area.h / width));
  }
  const std::vector<std::size_t> small = small_seats(scene, false);
  draw_small(context, gui, scene, small, grid_of(canvas, grid, static_cast<int>(small.size())));
  return draw_large(context, canvas, area, scene, large_);
}

void draw_cut_off(const DrawContext& context, Canvas& canvas, Rect field) {
  if (!context.session().cut_off()) return;
  const std::string more = context.touch_screen() ? tr("You cannot steer, and the game goes on.")
                                                  : tr("Your keys do nothing, and the game goes on.");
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
  if (model.link.ping) words.push_back(tr("Ping {} ms", *model.link.ping));
  return words;
}

std::string status_line(const DrawContext& context, const std::string& lead) {
  std::string words = lead;
  for (const std::string& word : status_of(context)) words += "  ·  " + word;
  return words;
}

bool draw_status_bar(DrawContext& context, Gui& gui, Rect& area, const std::string& lead,
                     const std::string& label) {
  const float zoom = context.touch_screen() ? compact_zoom(gui.canvas) : 1;
  const float height = gui.canvas.finger_sized(22) * zoom;
  // A phone on its side has width to spare for the button, but no height.
  const bool beside = zoom > 1;
  Rect corner = beside ? area.cut_right(60 * zoom + 12).cut_bottom(height + 12).inset(6) : Rect{};
  Rect bar = area.cut_bottom(beside ? 24 : height + 6).inset(6, 3);
  if (!beside) corner = bar.cut_right(60, kGap);
  const bool pressed = button(gui, "menu", corner, label, {.size = 11 * zoom});
  gui.canvas.text(bar, status_line(context, lead), {11 * zoom, theme::kMuted});
  return pressed;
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
