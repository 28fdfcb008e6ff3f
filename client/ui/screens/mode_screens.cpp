#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

std::string summary_of(rules::Mode mode) {
  switch (mode) {
    case rules::Mode::Classic: return tr("One row a second, for as long as you last. Every line counts.");
    case rules::Mode::Marathon:
      return tr("150 lines, ever faster. Hold, T-spins and combos raise the score.");
    case rules::Mode::Sprint: return tr("40 lines against the clock. There is no pause.");
    case rules::Mode::Versus:
      return tr("Practise the rules of matches alone. It speeds up every 30 seconds.");
  }
  return {};
}

class ModesScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "modes"; }

  void draw(DrawContext& context, Gui& gui) override {
    using enum rules::Piece;
    Rect area = page(gui.canvas, tr("Modes"));
    const Rect foot = footer(area);
    const float height = (area.h - 3 * kGap) / 4;
    for (const rules::Mode mode : rules::kModes) {
      const Rect box = area.cut_top(height, kGap);
      if (row(gui, "mode", box)) context.queue([mode](Context& next) { start_solo(next, mode); });
      Rect inside = box.centred(box.w - 20, 64);
      const Rect icon = inside.cut_left(64, 12);
      gui.canvas.rounded(icon, kRadius, theme::kWell);
      draw_piece(gui.canvas, icon, 13, std::array{L, T, I, S}[static_cast<std::size_t>(mode)], mode,
                 context.settings().patterns);
      gui.canvas.text(inside.cut_top(24), title_of(mode), {.size = 17, .bold = true});
      gui.canvas.paragraph({inside.x, inside.y, inside.w, 50}, summary_of(mode), {11, theme::kMuted});
    }
    back_button(context, gui, foot);
  }
};

class BotScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "bot"; }

  void draw(DrawContext& context, Gui& gui) override {
    Rect area = page(gui.canvas, tr("Play a bot"), 380, server_text(context));
    const Rect foot = footer(area);
    caption(gui.canvas, area, tr("Rules"));
    room_rules_choice(gui, area.cut_top(32, kGap), mode_);
    bot_form_.draw(gui, area.cut_top(BotForm::kHeight, 2 * kGap));
    const std::array about{tr("The novice keeps its stack low, and little more."),
                           tr("The expert stacks cleanly, but does not look ahead."),
                           tr("The master plans ahead, and plays to attack.")};
    gui.canvas.paragraph(
        area,
        about[static_cast<std::size_t>(bot_form_.level)] + "\n" +
            tr("Clearing two or more rows at once sends garbage. The last one standing wins."),
        {12, theme::kMuted});
    back_button(context, gui, foot.column(0, 2, kGap));
    if (button(gui, "start", foot.column(1, 2, kGap), tr("Start"), {.primary = true})) {
      context.queue([this](Context& next) { start(next); });
    }
  }

 private:
  void start(Context& context) const {
    enter_room(
        context,
        [mode = mode_](client::Session& session) { session.create_room(tr("Bot match"), mode, 2, true); },
        [order = bot_form_](Context& inside) {
          order.send(inside.session());
          inside.session().set_ready(true);
        });
  }

  rules::Mode mode_ = rules::Mode::Versus;
  BotForm bot_form_;
};

}  // namespace

ScreenPtr modes_screen() {
  return std::make_unique<ModesScreen>();
}

ScreenPtr bot_screen() {
  return std::make_unique<BotScreen>();
}

}  // namespace tenwide::ui
