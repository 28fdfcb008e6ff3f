#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/mode_choice.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

void draw_mode(const DrawContext& context, Canvas& canvas, Rect box, const rules::Ruleset& ruleset) {
  Rect inside = box.inset(8, 0).centred(box.w - 16, 50);
  const Rect icon = inside.cut_left(46, 10).centred(46, 46);
  canvas.rounded(icon, kRadius, theme::kWell);
  draw_piece(canvas, icon, 10, ruleset.emblem, ruleset.rotation(), context.settings().patterns);
  const std::string summary = summary_of(ruleset);
  inside = inside.centred(inside.w, 20 + canvas.height_of(summary, inside.w, 11));
  canvas.text(inside.cut_top(20), title_of(ruleset), {.size = 15, .bold = true});
  canvas.paragraph(inside, summary, {11, theme::kMuted});
}

class ModesScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "modes"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    const int columns = footer_is_shared(gui.canvas) ? 2 : 1;
    Rect area = page(gui.canvas, tr("Modes"), columns == 2 ? 680 : 420, server_text(context));
    const Rect foot = footer(area);
    const std::vector<rules::SharedRuleset> modes = context.model().modes.current();
    if (modes.empty()) {
      empty_state(gui.canvas, area, tr("Loading…"));
      // The first mode gets the focus once it is there, so Back must not take it first.
      gui.set_pointer_only(true);
    }
    const int count = static_cast<int>(modes.size());
    const int lines = std::max((count + columns - 1) / columns, 1);
    const float height =
        std::clamp(area.h / static_cast<float>(lines) - 4, 54.F, gui.canvas.touch() ? 104.F : 84.F);
    for (const auto [index, box] : list_.lay_out(gui, area, count, height, columns)) {
      const rules::Ruleset& ruleset = *modes[index];
      if (row(gui, "mode", box, false, index == 0)) {
        context.queue([id = ruleset.id](Context& next) { start_solo(next, id); });
      }
      draw_mode(context, gui.canvas, box, ruleset);
    }
    back_button(context, gui, foot);
  }

 private:
  ScrollList list_;
};

class BotScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "bot"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    const auto rated = context.model().modes.rated();
    if (rated && mode_.chosen().key.empty()) mode_ = ModeChoice((*rated)->id);
  }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area =
        page(gui.canvas, tr("Play a bot"), footer_is_shared(gui.canvas) ? 520 : 380, server_text(context));
    const Rect foot = footer(area);
    draw_form(context, gui, area);
    back_button(context, gui, foot.column(0, 2, kGap));
    if (button(gui, "start", foot.column(1, 2, kGap), tr("Start"), {.primary = true})) {
      context.queue([this](Context& next) { start(next); });
    }
  }

 private:
  void draw_form(DrawContext& context, Gui& gui, Rect rect) {
    Canvas& canvas = gui.canvas;
    const std::vector<rules::SharedRuleset> offered = context.model().modes.for_rooms();
    const auto about = [&] {
      const std::array levels{tr("The novice keeps its stack low, and little more."),
                              tr("The expert stacks cleanly, but does not look ahead."),
                              tr("The master plans ahead, and plays to attack.")};
      return levels[static_cast<std::size_t>(bot_form_.level)] + "\n" +
             tr("Clearing two or more rows at once sends garbage. The last one standing wins.");
    };
    const ScrollView view =
        form_.open(gui, rect,
                   kCaptionHeight + ModeChoice::height(canvas, rect.w, offered.size()) + BotForm::kHeight +
                       2 * kGap + canvas.height_of(about(), rect.w, 12));
    Rect area = view.content();
    caption(canvas, area, tr("Rules"));
    mode_.draw(context, gui, area, offered);
    bot_form_.draw(gui, area.cut_top(BotForm::kHeight, 2 * kGap));
    canvas.paragraph(area, about(), {12, theme::kMuted});
  }

  void start(Context& context) const {
    enter_room(
        context,
        [mode = mode_.chosen()](client::Session& session) {
          // Start may have been pressed before the server named its modes.
          const auto rated = session.model().modes.rated();
          session.create_room(tr("Bot match"), mode.key.empty() && rated ? (*rated)->id : mode, 2, true);
        },
        [order = bot_form_](Context& inside) {
          order.send(inside.session());
          inside.session().set_ready(true);
        });
  }

  ModeChoice mode_;
  BotForm bot_form_;
  Scroller form_;
};

}  // namespace

ScreenPtr modes_screen() {
  return std::make_unique<ModesScreen>();
}

ScreenPtr bot_screen() {
  return std::make_unique<BotScreen>();
}

}  // namespace tenwide::ui
