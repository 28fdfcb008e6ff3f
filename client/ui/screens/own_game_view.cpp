#include "client/ui/screens/own_game_view.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {
namespace {

void draw_game_buttons(DrawContext& context, Gui& gui, const std::vector<TouchButton>& buttons,
                       GameInput& input) {
  for (const TouchButton& control : buttons) {
    draw_touch_button(gui.canvas, control, input.holds(control.action));
    if (!input.active()) continue;
    // Fingers never reach this widget. It is for a mouse and for a screen reader.
    const bool pressed = gui.widget("control", control.rect).activated;
    gui.label(title_of(client::command_for(control.action)));
    if (pressed)
      context.queue([&input, action = control.action](Context& next) { input.act_once(action, next.now); });
  }
}

}  // namespace

bool draw_own_game(DrawContext& context, Gui& gui, const OwnGameView& game) {
  Canvas& canvas = gui.canvas;
  Rect area = canvas.area();
  if (!context.touch_screen()) {
    const bool pressed = draw_status_bar(context, gui, area, game.lead, game.button_label);
    const float margin = game.scene.seats.size() > 1 ? 4 : 2;
    game.input.place(gui, game.view.draw(context, gui, area.inset(margin, 0), game.scene));
    return pressed;
  }

  const client::TouchSettings& touch = context.settings().touch;
  const bool with_buttons = touch.scheme == client::TouchScheme::Buttons && game.view.shows_own(game.scene);
  const std::string status = status_line(context, game.lead);
  area = area.inset(4, 3);
  CompactLayout layout;
  Rect left;
  Rect right;
  if (canvas.wide()) {
    constexpr float kThumbHeight = 180;
    layout =
        game.view.draw_compact(context, gui, area, game.scene, true, with_buttons ? kThumbHeight + 16 : 0);
    const Rect side = Rect{area.x, area.y, layout.whole.x - area.x, area.h}.inset(kGap, 4);
    canvas.paragraph({side.x, side.y, side.w, SceneView::kSideHead - 4}, status, {13, theme::kMuted});
    const float width = std::min(side.w, 230.F);
    const float height = std::min(kThumbHeight, width);
    left = {side.x, side.bottom() - height, width, height};
    right = {canvas.area().w - left.right(), left.y, width, height};
  } else {
    canvas.text(area.cut_bottom(12, 2).inset(4, 0), status, {10, theme::kMuted, Align::Centre});
    const Rect thumbs = with_buttons ? area.cut_bottom(std::clamp(area.h * 0.2F, 96.F, 150.F), kGap) : Rect{};
    left = thumbs.column(0, 2, 12);
    right = thumbs.column(1, 2, 12);
    layout = game.view.draw_compact(context, gui, area, game.scene, true);
  }
  const bool pressed =
      button(gui, "menu", layout.menu, game.button_label, {.size = 12 * compact_zoom(canvas)});
  std::vector<TouchButton> buttons;
  if (with_buttons) buttons = touch_buttons(left, right, game.scene.ruleset->actions, touch.left_handed);
  game.input.place(gui, layout.field, buttons);
  draw_game_buttons(context, gui, buttons, game.input);
  return pressed;
}

}  // namespace tenwide::ui
