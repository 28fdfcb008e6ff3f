#include "client/ui/screens/local_play.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

int due_rows(const rules::Board& board) {
  int rows = 0;
  for (const rules::Garbage& garbage : board.pending) rows += garbage.due <= board.time ? garbage.rows : 0;
  return rows;
}

}  // namespace

Scene local_scene(const rules::Board& board, std::string_view name) {
  return {.ruleset = board.ruleset, .seats = {SeatView{.name = name, .own = true, .board = &board}}};
}

void draw_field_note(Canvas& canvas, Rect field, const std::string& words, Colour colour) {
  const float size = std::max(field.w / 16, 12.F);
  const float width = std::min(canvas.width_of(words, size) + 2, field.w - 32);
  const Rect text{field.centre().x - width / 2, field.y + field.h * 0.14F, width,
                  canvas.height_of(words, width, size)};
  canvas.rounded(text.inset(-10, -5), kRadius, theme::kPanel.faded(0.9F));
  canvas.paragraph(text, words,
                   {.size = size, .colour = colour, .align = Align::Centre, .role = TextRole::Status});
}

void draw_key_cap(Canvas& canvas, Rect rect, const std::string& label) {
  if (label.empty()) return;
  canvas.rounded(rect, 4, theme::kEdge);
  canvas.rounded({rect.x + 1, rect.y + 1, rect.w - 2, rect.h - 4}, 3, theme::kPanel);
  canvas.text({rect.x + 2, rect.y, rect.w - 4, rect.h - 2}, label, {11, theme::kText, Align::Centre});
}

std::string first_key_label(const DrawContext& context, client::Command command) {
  for (const client::Key key : context.settings().bindings.keys(command)) {
    if (key != client::Key::Escape) return context.label_of(key);
  }
  return "";
}

void LocalPlay::update(Context& context, client::Controllable& game, const rules::Board& board, bool active) {
  input_.update(context, game, active);
  game.board_at(context.now);
  const std::pair garbage(board.pending_rows(), due_rows(board));
  if (std::exchange(falling_, board.falling) != board.falling) context.redraw_in(0);
  if (std::exchange(garbage_, garbage) != garbage) context.redraw_in(0);
  if (std::exchange(locks_, board.locks) > board.locks) forget();
  view_.update(context, local_scene(board));
}

bool LocalPlay::draw(DrawContext& context, Gui& gui, const Scene& scene, std::string lead,
                     std::string button_label, GameTools tools) {
  gui.set_pointer_only(input_.active());
  draw_backdrop(gui.canvas);
  const bool pressed = draw_own_game(
      context, gui, {scene, view_, input_, std::move(lead), std::move(button_label), {}, std::move(tools)});
  // A solo game's layout keeps no room for a garbage bar, so it is a thin one.
  if (const rules::Board& board = *scene.seats.front().board; !board.pending.empty()) {
    const Rect well = field();
    const float width = std::clamp(well.x - 2, 3.F, well.w / 36);
    draw_meter(gui.canvas, {std::max(well.x - width - 2, 0.F), well.y, width, well.h}, board);
  }
  return pressed || (gui.usable() && gui.take(Gesture::Kind::Back));
}

}  // namespace tenwide::ui
