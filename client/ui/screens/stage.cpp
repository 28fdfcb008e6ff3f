#include "client/ui/screens/stage.hpp"

#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

bool is_out(const SeatView& seat) {
  return seat.board != nullptr && seat.board->over() && seat.board->ending != rules::Ending::Survived;
}

bool is_steered(const SeatView& seat) {
  return seat.own && !is_out(seat);
}

}  // namespace

void Scene::rank_the_fallen() {
  for (SeatView& seat : seats) {
    if (!is_out(seat)) continue;
    const auto outlasts = [&](const SeatView& other) {
      return !is_out(other) || other.board->time > seat.board->time;
    };
    seat.place = 1 + static_cast<int>(std::ranges::count_if(seats, outlasts));
  }
}

Scene scene_of(const client::Session& session, rules::Mode otherwise) {
  const auto& table = session.model().table;
  if (!table || table->seats.empty()) return {.mode = otherwise, .seats = {SeatView{}}};
  Scene scene{.game_id = table->game_id,
              .mode = table->mode,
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
  scene.rank_the_fallen();
  return scene;
}

void Stage::choose_large(const Scene& scene) {
  if (scene.game_id != game_id_ || large_ >= scene.seats.size()) {
    game_id_ = scene.game_id;
    large_ = scene.first_choice;
    chosen_ = false;
    reported_.reset();
    forget();
  }
  // A player's own field stays until they choose another; a spectator is moved on to one still playing.
  if (chosen_ || scene.seats.size() <= 2 || scene.seats[large_].own || !is_out(scene.seats[large_])) return;
  const auto playing = std::ranges::find_if_not(scene.seats, is_out);
  if (playing != scene.seats.end()) large_ = static_cast<std::size_t>(playing - scene.seats.begin());
}

void Stage::draw_effects(Context& context, Canvas& canvas, Rect field, const Scene& scene, std::size_t seat) {
  const SeatView& view = scene.seats[seat];
  if (view.board == nullptr || view.paused) return;
  Effects& effects = effects_[seat];
  for (const Cue cue : effects.observe(*view.board, context.now)) {
    if (seat == large_) context.play(cue);
  }
  if (const auto soon = effects.draw(canvas, field, context.now, context.settings().reduced_motion)) {
    context.redraw_in(*soon);
  }
}

ClassicPanel Stage::draw_classic(Context& context, Canvas& canvas, const Scene& scene) {
  choose_large(scene);
  FieldLook look = look_of(context.settings());
  look.hint = scene.hint;
  const ClassicPanel panel = draw_classic_panel(canvas, scene.seats.front(), look);
  draw_effects(context, canvas, panel.field, scene, 0);
  return panel;
}

Rect Stage::draw_large(Context& context, Canvas& canvas, Rect room, const Scene& scene, std::size_t seat) {
  const SeatView& view = scene.seats[seat];
  FieldLook look = look_of(context.settings());
  look.hint = scene.hint;
  const Rect field = draw_player(canvas, room, view, scene.mode, scene.seats.size() > 1, look);
  draw_effects(context, canvas, field, scene, seat);
  if (view.own && view.board != nullptr && !view.board->over() && !view.paused) {
    context.redraw_in(1000 - view.board->time % 1000);
  }
  return field;
}

void Stage::draw_grid(Context& context, Gui& gui, Rect room, const Scene& scene) {
  // A player sees the others. Anyone else sees every seat, so that each keeps its place when chosen.
  const bool playing = is_steered(scene.seats[large_]);
  const std::vector<Rect> places =
      grid_of(gui.canvas, room, static_cast<int>(scene.seats.size()) - (playing ? 1 : 0));
  auto place = places.begin();
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    if (playing && seat == large_) continue;
    const Rect whole = *place++;
    const Rect field = draw_small_player(gui.canvas, whole, scene.seats[seat], context.settings().patterns);
    if (playing) continue;
    const Gui::State state = gui.widget("seat", whole, seat == large_);
    if (state.hovered || state.focused || seat == large_) {
      gui.canvas.outline(field.inset(-1.5F), 2, 1.5F, seat == large_ ? theme::kAccent : theme::kText);
    }
    if (state.activated) {
      large_ = seat;
      chosen_ = true;
      forget();
    }
  }
}

Rect Stage::draw(Context& context, Gui& gui, Rect room, const Scene& scene) {
  Canvas& canvas = gui.canvas;
  choose_large(scene);
  if (scene.seats.size() == 1) return draw_large(context, canvas, room, scene, 0);

  const float width = player_width(room.h);
  if (scene.seats.size() == 2 && canvas.wide()) {
    room = room.centred(2 * width + 40, room.h);
    draw_large(context, canvas, room.column(1, 2, 12), scene, 1 - large_);
    return draw_large(context, canvas, room.column(0, 2, 12), scene, large_);
  }
  Rect grid;
  if (canvas.wide()) {
    room = room.centred(width + 620, room.h);
    grid = room.cut_right(std::max(room.w - width - kGap, room.w * 0.45F), kGap);
  } else {
    grid = room.cut_top(std::max(room.h * 0.25F, room.h - room.w * room.h / width));
  }
  draw_grid(context, gui, grid, scene);
  return draw_large(context, canvas, room, scene, large_);
}

Rect Stage::draw_live(Context& context, Gui& gui, Rect room, const Scene& scene) {
  const Rect field = draw(context, gui, room, scene);
  if (scene.seats.size() > 2 && !scene.seats[large_].own && reported_ != large_) {
    reported_ = large_;
    context.session().focus(large_);
  }
  return field;
}

std::vector<std::string> status_of(Context& context) {
  const client::Model& model = context.model();
  std::vector<std::string> words;
  if (model.table && model.table->practice) words.push_back(tr("Practice"));
  if (model.table && model.table->watchers > 0) words.push_back(tr("{} watching", model.table->watchers));
  if (model.link.ping) words.push_back(tr("Ping {} ms", *model.link.ping));
  return words;
}

bool draw_status_bar(Context& context, Gui& gui, Rect& room, const std::string& lead,
                     const std::string& label) {
  Rect bar = room.cut_bottom(28).inset(6, 3);
  const bool pressed = button(gui, "menu", bar.cut_right(60, kGap), label, {.size = 11});
  std::string words = lead;
  for (const std::string& word : status_of(context)) words += "  ·  " + word;
  gui.canvas.text(bar, words, {11, theme::kMuted});
  return pressed;
}

void draw_panel_margins(Context& context, Canvas& canvas, Rect panel, const SeatView& seat) {
  constexpr float kMargin = 190;
  if (panel.x < kMargin + 40) return;
  Rect left{panel.x - kMargin - 24, panel.y + 16, kMargin, 100};
  canvas.text(left.cut_top(30), title_of(rules::Mode::Classic), {22, theme::kText, Align::Right, true});
  canvas.text(left.cut_top(20), seat.name, {13, theme::kAccent, Align::Right});
  canvas.text(left.cut_top(18), server_text(context.link), {11, theme::kMuted, Align::Right});
  if (context.model().activity == client::Activity::Solo) {
    draw_controls(context, canvas, {panel.right() + 24, panel.y + 18, kMargin, 216}, false);
  }
}

bool draw_panel_buttons(Context& context, Gui& gui, Rect& column, std::string_view key,
                        const std::string& label) {
  constexpr float kHeight = 34;
  Rect buttons = column.cut_bottom(3 * kHeight + 12, kGap);
  for (const std::string& word : status_of(context)) {
    gui.canvas.text(column.cut_bottom(15), word, {10, theme::kMuted, Align::Centre});
  }
  const auto open = [&](ScreenPtr screen) {
    context.session().look_away();
    context.push(std::move(screen));
  };
  const auto next = [&] { return buttons.cut_top(kHeight, 6); };
  if (button(gui, "leaderboard", next(), tr("Leaderboard"), {.size = 11}))
    open(leaderboard_screen(rules::Mode::Classic));
  if (button(gui, "about", next(), tr("About"), {.size = 11})) open(about_screen());
  return button(gui, key, next(), label, {.preferred = true, .size = 11});
}

}  // namespace tenwide::ui
