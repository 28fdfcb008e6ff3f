// How SceneView draws a match.

#include <algorithm>
#include <utility>

#include "client/ui/paint/flight.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/match_notes.hpp"
#include "client/ui/screens/match_score.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/target_keys.hpp"

namespace tenwide::ui {
namespace {

/// A smaller field has no room for call-outs.
constexpr float kNarrowestFieldWithEffects = 64;

/// Red if it comes to the large seat's side, and amber if that side sends it.
Colour colour_of_strike(const MatchEvents::Strike& strike, const Scene& scene, std::size_t large) {
  if (scene.same_side(strike.to, large) || !strike.from) return theme::kDanger;
  return scene.same_side(*strike.from, large) ? theme::kAccent : theme::kMuted;
}

}  // namespace

void SceneView::draw_small_seats(DrawContext& context, Gui& gui, const Scene& scene,
                                 const MatchLayout& layout) {
  Canvas& canvas = gui.canvas;
  const std::vector<std::size_t> targets = scene.targets();
  const bool watching = !scene.seats[large_].own || scene.seats[large_].out();
  for (std::size_t seat = 0; seat < scene.seats.size(); ++seat) {
    const Rect place = layout.small[seat];
    if (place.w <= 0) continue;
    const Rect field = draw_small_player(canvas, place, scene.seats[seat], context.settings().patterns);
    if (field.w >= kNarrowestFieldWithEffects) draw_effects(context, canvas, field, scene, seat);
    const bool aimable = std::ranges::count(targets, seat) > 0;
    if (!watching && !aimable) continue;
    // One widget serves both, since a player does only one or the other.
    const Gui::State state = gui.widget("seat", place, seat == large_);
    gui.label(aimable ? tr("Attack {}", isolated(scene.seats[seat].name))
                      : std::string(scene.seats[seat].name));
    if (state.hovered || state.ringed || seat == large_)
      canvas.outline(field.inset(-2.5F), 2, 1.5F, seat == large_ ? theme::kAccent : theme::kText);
    if (!state.activated) continue;
    context.queue([this, seat, aimable](Context& next) {
      if (aimable) return next.session().choose_target(seat);
      choose_seat(seat);
    });
  }
  if (scene.target && std::ranges::count(targets, *scene.target) > 0)
    draw_sights(canvas, small_field_in(canvas, layout.small[*scene.target]));
}

void SceneView::draw_strikes(DrawContext& context, Canvas& canvas, const Scene& scene,
                             const MatchLayout& layout, bool of_large) const {
  const auto panel_of = [&](std::size_t seat) {
    return std::ranges::find(layout.panels, seat, &SeatPanel::seat);
  };
  const auto field_of = [&](std::size_t seat) {
    const auto panel = panel_of(seat);
    return panel != layout.panels.end() ? panel->parts.field : small_field_in(canvas, layout.small[seat]);
  };
  for (const MatchEvents::Strike& strike : events_.strikes()) {
    if ((strike.to == large_ || strike.from == large_) != of_large) continue;
    const Rect field = field_of(strike.to);
    if (field.w <= 0) continue;
    Flight flight{
        .to = field.centre(), .rows = strike.rows, .colour = colour_of_strike(strike, scene, large_)};
    flight.size = (of_large ? 15.F : 11.F) + (strike.rows >= 4 ? 4.F : 0);
    if (canvas.touch()) flight.size *= compact_zoom(canvas);
    if (strike.from && field_of(*strike.from).w > 0) flight.from = field_of(*strike.from).centre();
    // On a large field it lands over the garbage bar, where it hides little of the stack.
    if (const rules::Board* board = scene.seats[strike.to].board;
        board != nullptr && panel_of(strike.to) != layout.panels.end()) {
      flight.stays = !flight.from;
      flight.to = {field.x + 2,
                   cell_rect(field, {0, std::min(std::max(board->pending_rows(), strike.rows), 16) + 1}).y};
    }
    if (const auto soon =
            draw_flight(canvas, flight, context.now() - strike.at, context.settings().reduced_motion))
      context.redraw_in(*soon);
  }
}

MatchLayout SceneView::draw_match(DrawContext& context, Gui& gui, Rect area, const Scene& scene,
                                  MatchExtras extras, std::string status) {
  Canvas& canvas = gui.canvas;
  const float size = notes_text_size(canvas);
  // Nobody chats beside a replay, which has the room for its terms instead.
  if (scene.replay)
    extras.notes = canvas.height_of(terms_of(context, scene), canvas.wide() ? 200 : area.w - 12, size) + 4;
  MatchLayout layout = lay_out_match(canvas, area, scene, large_, extras);

  std::string hint = target_hint(context, scene, layout.hint.w <= 0);
  if (layout.hint.w > 0)
    canvas.paragraph(layout.hint.inset(4, 1), std::exchange(hint, ""), {size, theme::kAccent, Align::Centre});
  if (layout.status.w > 0)
    canvas.paragraph(layout.status.inset(0, 4), std::exchange(status, ""), {13, theme::kMuted});
  if (status.empty() && (scene.replay || layout.notes.h > 150)) status = terms_of(context, scene);
  if (!scene.before_start || layout.middle.w <= 0) {
    draw_score(canvas, layout.score, scene);
    draw_notes(context, canvas, layout.notes, scene, events_, hint, status);
  }
  draw_small_seats(context, gui, scene, layout);

  // Attacks between others pass behind the large field, whose player has enough to look at.
  for (SeatPanel& panel : layout.panels) {
    if (panel.seat == large_) draw_strikes(context, canvas, scene, layout, false);
    draw_panel(context, canvas, panel, scene);
  }
  draw_strikes(context, canvas, scene, layout, true);
  if (scene.before_start)
    draw_introduction(context, canvas, layout.middle.w > 0 ? layout.middle : layout.panels.back().parts.field,
                      scene);
  return layout;
}

}  // namespace tenwide::ui
