#include "client/ui/screens/own_game_view.hpp"

#include <algorithm>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "client/ui/paint/widgets.hpp"
#include "client/ui/paint/words.hpp"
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

/// Low on the field, what has been pressed in a countdown.
void draw_early_actions(Canvas& canvas, Rect field, const std::vector<rules::Action>& actions) {
  const float size = std::max(field.w / 16, 11.F);
  Rect rest = field.inset(4, field.h / 6);
  for (const rules::Action action : actions | std::views::reverse) {
    const std::string words = title_of(client::command_for(action));
    const Rect chip =
        rest.cut_bottom(size * 1.9F, 4).centred(canvas.width_of(words, size) + 2 * size, size * 2);
    canvas.rounded(chip, chip.h / 2, theme::kAccent);
    canvas.text(chip, words, {size, theme::kOnAccent, Align::Centre, true});
  }
}

constexpr float kThumbHeight = 180;

/// Where the parts round a game are. One that is not needed is empty.
struct OwnGameParts {
  Rect whole;
  Rect field;
  Rect menu;
  Rect chat;
  Rect tools;
};

/// In a wide window, the game stays in the middle if that leaves room for the tools.
Rect cut_tools(const Canvas& canvas, Rect& area, const OwnGameView& game) {
  constexpr float kColumn = 184;
  if (!canvas.wide()) return area.cut_top(game.tools.strip_height + 8).inset(6, 4);
  const float width = player_width(area.h, game.scene.ruleset->mechanics) + 2;
  const float margin = std::max((area.w - width) / 2, kColumn + 24);
  area = {std::max(area.right() - margin - width, 0.F), area.y, std::min(width, area.w - margin), area.h};
  return {area.right() + 12, area.y + area.h * 0.14F, kColumn, area.h * 0.8F};
}

OwnGameParts draw_over_status_bar(DrawContext& context, Gui& gui, const OwnGameView& game) {
  Rect area = gui.canvas.area();
  Rect bar = area.cut_bottom(28).inset(6, 3);
  OwnGameParts parts{.menu = bar.cut_right(60, 6)};
  if (game.open_chat) parts.chat = bar.cut_right(60, kGap);
  gui.canvas.text(bar, status_line(context, game.lead), {11, theme::kMuted});
  if (game.tools.draw) parts.tools = cut_tools(gui.canvas, area, game);
  parts.field = game.view.draw(context, gui, area.inset(game.scene.seats.size() > 1 ? 4 : 2, 0), game.scene);
  return parts;
}

OwnGameParts draw_with_buttons_inside(DrawContext& context, Gui& gui, Rect area, const OwnGameView& game,
                                      float side_foot) {
  Canvas& canvas = gui.canvas;
  const std::string status = status_line(context, game.lead);
  if (game.scene.seats.size() > 1) {
    const MatchLayout layout =
        game.view.draw_match(context, gui, area, game.scene, {true, side_foot}, status);
    const CompactLayout& large = layout.panels.back().parts;
    return {large.whole, large.field, large.menu, layout.chat};
  }
  if (!canvas.wide())
    canvas.text(area.cut_bottom(12, 2).inset(4, 0), status, {10, theme::kMuted, Align::Centre});
  const CompactLayout layout = game.view.draw_compact(context, canvas, area, game.scene, true);
  if (canvas.wide())
    canvas.paragraph(Rect{area.x, area.y, layout.whole.x - area.x, 48}.inset(kGap, 4), status,
                     {13, theme::kMuted});
  return {layout.whole, layout.field, layout.menu};
}

}  // namespace

bool draw_own_game(DrawContext& context, Gui& gui, const OwnGameView& game) {
  Canvas& canvas = gui.canvas;
  const client::TouchSettings& touch = context.settings().touch;
  const bool with_buttons = context.plays_by(client::TouchScheme::Buttons) && game.view.shows_own(game.scene);
  Rect area = canvas.area().inset(4, 3);
  OwnGameParts parts;
  Rect left;
  Rect right;
  if (!context.touch_screen() && (canvas.wide() || game.scene.seats.size() == 1)) {
    parts = draw_over_status_bar(context, gui, game);
  } else if (canvas.wide()) {
    parts = draw_with_buttons_inside(context, gui, area, game, with_buttons ? kThumbHeight + 10 : 0);
    const Rect side = Rect{area.x, area.y, parts.whole.x - area.x, area.h}.inset(kGap, 4);
    const float width = std::min(side.w, 230.F);
    const float height = std::min(kThumbHeight, width);
    left = {side.x, side.bottom() - height, width, height};
    right = {canvas.area().w - left.right(), left.y, width, height};
    parts.tools = {parts.whole.right() + kGap, side.y, width, side.h - (with_buttons ? height + kGap : 0)};
  } else {
    const Rect thumbs = with_buttons ? area.cut_bottom(std::clamp(area.h * 0.2F, 96.F, 150.F), 4) : Rect{};
    left = thumbs.column(0, 2, 12);
    right = thumbs.column(1, 2, 12);
    const Rect tools = game.tools.draw ? area.cut_top(game.tools.strip_height, 5) : Rect{};
    parts = draw_with_buttons_inside(context, gui, area, game, 0);
    parts.tools = tools;
  }
  if (game.tools.draw) game.tools.draw(parts.tools);
  const ButtonStyle style{.size = context.touch_screen() ? 12 * compact_zoom(canvas) : 11};
  const bool pressed = button(gui, "menu", parts.menu, game.button_label, style);
  if (game.open_chat && button(gui, "chat", parts.chat, tr("Chat"), style)) context.queue(game.open_chat);
  std::vector<TouchButton> buttons;
  if (with_buttons) buttons = touch_buttons(left, right, game.scene.ruleset->actions, touch.left_handed);
  draw_early_actions(canvas, parts.field, game.input.early_actions());
  game.input.place(gui, parts.field, buttons);
  draw_game_buttons(context, gui, buttons, game.input);
  return pressed;
}

}  // namespace tenwide::ui
