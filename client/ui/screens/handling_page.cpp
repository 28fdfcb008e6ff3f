#include "client/ui/screens/handling_page.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/touch_page.hpp"

namespace tenwide::ui {
namespace {

constexpr float kTimingRow = 76;

void draw_timing(Gui& gui, Rect& area, client::Timing& timing) {
  const auto setting = [&](WidgetKey key, const std::string& label, const std::string& help, Range range,
                           int& value) {
    Rect rest = area.cut_top(kTimingRow);
    slider(gui, key, rest.cut_top(42, 2), label, tr("{} ms", value), range, value);
    gui.canvas.paragraph(rest.cut_top(30).inset(4, 0), help, {10, theme::kMuted});
  };
  setting("delay", tr("Repeat delay"),
          gui.canvas.touch() ? tr("How long a button is held before it repeats.")
                             : tr("How long a key is held before it repeats."),
          {0, 400, 5}, timing.repeat_delay);
  setting("interval", tr("Repeat interval"), tr("0 goes straight to the wall."), {0, 120, 1},
          timing.repeat_interval);
  setting("soft", tr("Soft drop"), tr("The time for each row. 0 goes straight to the floor."), {0, 120, 1},
          timing.soft_drop_interval);
  setting("guard", tr("Drop guard"), tr("Ignores a drop just after a piece locks by itself."), {0, 400, 10},
          timing.drop_guard);
}

void draw_carry(Gui& gui, Rect rect, client::Timing& timing) {
  toggle(gui, "carry", rect, tr("Soft drop carries over to the next piece"), timing.soft_drop_carries_over);
}

}  // namespace

rules::SharedRuleset handling_ruleset() {
  return rules::SharedRuleset({.mechanics = rules::kModernMechanics, .actions = rules::kModernActions});
}

bool HandlingPage::take(Context& context, const InputEvent& event, WidgetId& focus) {
  if (!trying_ && event.kind == InputEvent::Kind::KeyDown) return false;
  const GameInput::InputResult taken = game_input_.take(context, event);
  const bool escape = event.kind == InputEvent::Kind::KeyDown && event.key == client::Key::Escape;
  if (taken.command == client::Command::Pause || escape) {
    trying_ = false;
    focus = {"try"};
  }
  return taken.used;
}

void HandlingPage::update(Context& context) {
  if (!field_)
    field_.emplace(handling_ruleset(), rules::Seed{static_cast<std::uint64_t>(context.now), 0}, context.now);
  game_input_.update(context, *field_, trying_);
  if (!trying_) return;
  const rules::Board& board = *field_->board_at(context.now);
  if (std::exchange(falling_, board.falling) != board.falling) context.redraw_in(0);
}

void HandlingPage::draw(DrawContext& context, Gui& gui, Rect area, Scroller& form, client::Timing& timing) {
  if (context.touch_screen()) {
    const ScrollView view = form.open(gui, area, 4 * kTimingRow + 86);
    area = view.content();
    draw_timing(gui, area, timing);
    draw_carry(gui, area.cut_top(40, 6), timing);
    practice_button(context, gui, area.cut_top(40));
    return;
  }
  const Rect last = area.cut_bottom(30, 4);
  const Rect side = area.cut_right(std::min(area.w * 0.42F, 140.F), 12);
  draw_timing(gui, area, timing);
  draw_trial(context, gui, side);
  draw_carry(gui, last, timing);
}

void HandlingPage::draw_trial(DrawContext& context, Gui& gui, Rect side) {
  const Rect try_it = side.cut_bottom(30, kGap);
  side.cut_top(side.h / 11);
  const Rect field = fit_field(gui.canvas, side);
  game_input_.place_swipes(field);
  gui.canvas.outline(field.inset(-gui.canvas.whole(1.5F)), 3, 1.5F, trying_ ? theme::kAccent : theme::kEdge);
  FieldStyle look = field_style_of(context.settings());
  look.headroom = 2;
  if (field_) draw_field(gui.canvas, field, field_->board(), look);
  if (button(gui, "try", try_it, trying_ ? tr("Stop (Esc)") : tr("Try it"), {.size = 13})) {
    context.queue([this](Context&) { trying_ = !trying_; });
  }
}

}  // namespace tenwide::ui
