#include <algorithm>
#include <utility>

#include "client/play/finesse_drill.hpp"
#include "client/ui/paint/key_strip.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/local_play.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/practice_screens.hpp"

namespace tenwide::ui {
namespace {

using client::FinesseDrill;

class DrillScreen : public Screen {
 public:
  DrillScreen(const rules::Ruleset& mode, rules::Seed seed, bool cannot_repeat)
      : drill_(mode, seed, cannot_repeat) {}

  [[nodiscard]] std::string_view name() const override { return "drill"; }
  [[nodiscard]] bool playing() const override { return true; }

  bool take(Context& context, const InputEvent& event) override {
    return play_.take_or_leave(context, event);
  }

  void update(Context& context) override {
    play_.update(context, drill_, drill_.board());
    if (std::exchange(tries_, drill_.tries()) != tries_ && drill_.fault()) context.play(Cue::Garbage);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Scene scene = local_scene(drill_.board());
    scene.hint = drill_.target();
    const GameTools tools{44, [&](Rect area) { draw_streak(gui.canvas, area); }};
    if (play_.draw(context, gui, scene, tr("Finesse drill"), tr("Back"), tools)) context.queue(&Context::pop);
    if (drill_.fault()) {
      draw_solution(context, gui.canvas);
    } else if (drill_.tries() == 0) {
      draw_field_note(
          gui.canvas, play_.field(),
          tr("Drop the piece on the outline with the fewest presses. Holding a key to the wall is one."),
          theme::kText);
    }
  }

 private:
  void draw_streak(Canvas& canvas, Rect area) const {
    const bool column = canvas.wide();
    if (column) area.h = 150;
    card(canvas, area);
    area = area.inset(8, column ? 10 : 3);
    const auto figure = [&](Rect rect, const std::string& label, int value, Colour colour) {
      canvas.text(rect.cut_top(column ? 20 : 14), label,
                  {column ? 14.F : 11.F, theme::kMuted, Align::Centre});
      canvas.text(rect, grouped(value), {rect.h * 0.85F, colour, Align::Centre, true});
    };
    figure(column ? area.cut_top(78, 6) : area.cut_left(area.w / 2), tr("Streak"), drill_.streak(),
           drill_.fault() ? theme::kDanger : theme::kAccent);
    figure(area, tr("Best streak"), drill_.best_streak(), theme::kText);
  }

  /// On the field, where the player is looking, between the new piece and its place.
  void draw_solution(const DrawContext& context, Canvas& canvas) const {
    const Rect field = play_.field();
    const float unit = std::max(field.w / 200, 1.F);
    std::vector<rules::KeyPress> presses = drill_.solution();
    presses.push_back({rules::Action::Drop});
    const float row = 28 * unit;
    Rect plate{field.x + 6, field.y + field.h * 0.2F, field.w - 12,
               52 * unit + row * static_cast<float>(presses.size())};
    canvas.rounded(plate, kRadius, theme::kPanel.faded(0.9F));
    plate = plate.inset(8, 4 * unit);
    const auto fewest = static_cast<int>(drill_.solution().size());
    canvas.text(plate.cut_top(24 * unit),
                drill_.fault() == client::DrillFault::WrongPlace
                    ? tr("Wrong place")
                    : tr_plural("{} press too many", "{} presses too many", drill_.last_presses() - fewest),
                {15 * unit, theme::kDanger, Align::Centre, true, TextRole::Status});
    canvas.text(plate.cut_top(16 * unit, 2), tr("Try again like this:"),
                {11 * unit, theme::kMuted, Align::Centre});
    for (const rules::KeyPress& press : presses) {
      const client::Command command = client::command_for(press.action);
      Rect line = plate.cut_top(row).inset(0, 2);
      const Rect cap = line.cut_left(44 * unit, 6);
      if (context.touch_screen()) {
        draw_action_key(canvas, cap, press.action, false);
      } else {
        draw_key_cap(canvas, cap, first_key_label(context, command));
      }
      const std::string to_wall = context.touch_screen() ? tr("To the wall") : tr("Hold to the wall");
      canvas.text(line, press.to_wall ? to_wall : title_of(command),
                  {12 * unit, press.to_wall ? theme::kAccent : theme::kText});
    }
  }

  FinesseDrill drill_;
  LocalPlay play_;
  int tries_ = 0;
};

}  // namespace

ScreenPtr drill_screen(Context& context, const rules::Ruleset& mode) {
  const bool cannot_repeat = context.plays_by(client::TouchScheme::Swipes);
  return std::make_unique<DrillScreen>(mode, context.services.system.random_seed(), cannot_repeat);
}

}  // namespace tenwide::ui
