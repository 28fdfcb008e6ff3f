#include "client/ui/screens/touch_page.hpp"

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/handling_page.hpp"
#include "client/ui/screens/local_play.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/touch_guide.hpp"

namespace tenwide::ui {
namespace {

/// It is laid out as a real game is, since how a drag feels depends on the field's size.
class TouchTrialScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "touch_trial"; }
  [[nodiscard]] bool playing() const override { return true; }

  bool take(Context& context, const InputEvent& event) override {
    return play_.take_or_leave(context, event);
  }

  void update(Context& context) override {
    if (!game_)
      game_.emplace(handling_ruleset(), rules::Seed{static_cast<std::uint64_t>(context.now), 0}, context.now);
    play_.update(context, *game_, game_->board());
  }

  void draw(DrawContext& context, Gui& gui) override {
    if (play_.draw(context, gui, local_scene(game_->board()), tr("Practice"), tr("Back")))
      context.queue(&Context::pop);
  }

 private:
  std::optional<client::HandlingPreview> game_;
  LocalPlay play_;
};

}  // namespace

void scheme_choice(DrawContext& context, Gui& gui, Rect rect) {
  client::TouchScheme scheme = context.settings().touch.scheme;
  if (choice(gui, "scheme", rect, {tr("Gestures"), tr("Buttons"), tr("Original swipes")}, scheme)) {
    context.queue([scheme](Context& next) { next.settings().touch.scheme = scheme; });
  }
  gui.label(tr("Touch controls"));
}

void practice_button(DrawContext& context, Gui& gui, Rect rect) {
  if (button(gui, "practice", rect, tr("Try it"))) {
    context.queue([](Context& next) { next.push(std::make_unique<TouchTrialScreen>()); });
  }
}

void draw_touch_settings(DrawContext& context, Gui& gui, Rect area, Scroller& form,
                         client::TouchSettings& touch) {
  using client::TouchScheme;
  constexpr float kRow = 40;
  constexpr float kSlider = 46;
  const bool gestures = touch.scheme == TouchScheme::Gestures;
  const bool buttons = touch.scheme == TouchScheme::Buttons;
  const float own_rows = gestures ? 3 * (kSlider + 6) : (buttons ? kRow + 6 : 0);
  const float guide = gestures ? 300 : 200;
  const ScrollView view = form.open(gui, area, 2 * (kRow + 6) + own_rows + guide);
  area = view.content();

  scheme_choice(context, gui, area.cut_top(kRow, 6));
  const auto sensitivity = [&](WidgetKey key, const std::string& label, int& value) {
    slider(gui, key, area.cut_top(kSlider, 6), label, fmt::format("{}%", value),
           {client::TouchSettings::kLeast, client::TouchSettings::kMost, 5}, value);
  };
  if (gestures) {
    sensitivity("drag", tr("Drag sensitivity"), touch.drag);
    sensitivity("soft_drop", tr("Soft drop sensitivity"), touch.soft_drop);
    sensitivity("flick", tr("Flick sensitivity"), touch.flick);
  }
  if (buttons) toggle(gui, "left_handed", area.cut_top(kRow, 6), tr("Left-handed"), touch.left_handed);
  practice_button(context, gui, area.cut_top(kRow, 6));
  draw_touch_guide(gui.canvas, area.cut_top(guide), touch, rules::kModernActions);
}

}  // namespace tenwide::ui
