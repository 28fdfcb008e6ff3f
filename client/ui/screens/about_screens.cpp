#include <algorithm>
#include <array>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/touch_guide.hpp"
#include "client/ui/screens/touch_page.hpp"

namespace tenwide::ui {
namespace {

/// Digits are cells, and `g` is the ghost.
using Diagram = std::array<std::string_view, 7>;

constexpr std::array<Diagram, 3> kSteps{{
    {"     333  ", "      3   ", "          ", "          ", "1         ", "1422 ggg77", "142255g776"},
    {"          ", "          ", "          ", "          ", "1         ", "1422 33377", "1422553776"},
    {"          ", "          ", "          ", "          ", "          ", "1         ", "1422 33377"},
}};

void draw_diagram(Canvas& canvas, Rect box, const Diagram& diagram, bool distinct) {
  canvas.fill(box.inset(-canvas.whole(1)), theme::kEdge);
  canvas.fill(box, theme::kWell);
  int y = static_cast<int>(diagram.size());
  for (const std::string_view line : diagram) {
    --y;
    for (int x = 0; x < rules::kWidth; ++x) {
      const char mark = line[static_cast<std::size_t>(x)];
      if (mark == 'g') draw_ghost(canvas, cell_rect(box, {x, y}), rules::Cell::T);
      if (mark != 'g' && mark != ' ') {
        draw_tile(canvas, cell_rect(box, {x, y}), static_cast<rules::Cell>(mark - '0'), distinct);
      }
    }
    if (line.find_first_of(" g") == std::string_view::npos) {
      const Rect first = cell_rect(box, {0, y});
      canvas.fill({box.x, first.y, box.w, first.h}, theme::kText.faded(0.45F));
      canvas.outline(Rect{box.x, first.y, box.w, first.h}.inset(-1), 2, 1.5F, theme::kText);
    }
  }
}

/// The game in three pictures, cut from the top of `area`.
void draw_explanation(Canvas& canvas, Rect& area, bool distinct) {
  constexpr float kBetween = 14;
  const std::array captions{tr("Steer each piece"), tr("Fill a row"), tr("It clears")};
  const float cell = canvas.whole(area.column(0, 3, kBetween).w / rules::kWidth);
  const Rect strip = area.cut_top(cell * 7 + 22, 4);
  for (std::size_t step = 0; step < kSteps.size(); ++step) {
    Rect part = strip.column(static_cast<int>(step), 3, kBetween);
    const Rect box = canvas.aligned(part.cut_top(cell * 7, 3).centred(cell * rules::kWidth, cell * 7));
    draw_diagram(canvas, box, kSteps[step], distinct);
    canvas.text(part, captions[step], {11, theme::kText, Align::Centre});
    const Vec arrow{part.right() + kBetween / 2, box.centre().y};
    if (step + 1 < kSteps.size()) {
      canvas.polygon({arrow + Vec{-3, -5}, arrow + Vec{3, 0}, arrow + Vec{-3, 5}}, theme::kAccent);
    }
  }
}

void draw_pointer_help(Canvas& canvas, Rect& area) {
  const std::string help =
      tr("With the mouse: swipe left or right to turn, and down to drop. Tap beside the piece to move it.");
  canvas.paragraph(area.cut_bottom(canvas.height_of(help, area.w, 11), 6), help, {11, theme::kMuted});
}

/// Those that any of the server's modes allows, or all of them while that is not known.
rules::ActionSet actions_on_server(const DrawContext& context) {
  if (!context.model().welcome) return rules::kModernActions;
  rules::ActionSet actions;
  for (const rules::SharedRuleset& ruleset : context.model().modes.all()) {
    for (const rules::Action action : rules::kActions) {
      if (ruleset->allows(action)) actions.insert(action);
    }
  }
  return actions;
}

class AboutScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "about"; }

  void draw(DrawContext& context, Gui& gui) override {
    if (context.touch_screen()) fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("About"), 420, "Tenwide " TENWIDE_VERSION);
    back_button(context, gui, footer(area));
    const ScrollView view = form_.open(gui, area, std::max(area.h, context.touch_screen() ? 420.F : 0.F));
    area = view.content();
    draw_explanation(gui.canvas, area, context.settings().patterns);
    gui.canvas.text(area.cut_top(18, 4), tr("The game ends when a new piece has no room."),
                    {12, theme::kAccent, Align::Centre});
    if (context.touch_screen()) {
      draw_touch_guide(gui.canvas, area, context.settings().touch, actions_on_server(context));
      return;
    }
    draw_pointer_help(gui.canvas, area);
    card(gui.canvas, area);
    draw_controls(context, gui.canvas, area.inset(10, 5), actions_on_server(context), gui.canvas.wide());
  }

 private:
  Scroller form_;
};

void draw_first_keys(DrawContext& context, Gui& gui, Rect area) {
  gui.canvas.text(area.cut_top(18, kGap), tr("Choose your keys. You can change them in Settings."),
                  {12, theme::kMuted});
  layout_choice(context, gui, area.cut_top(34, kGap));
  draw_pointer_help(gui.canvas, area);
  card(gui.canvas, area);
  draw_controls(context, gui.canvas, area.inset(12, 8), actions_on_server(context), gui.canvas.wide());
}

void draw_first_touch(DrawContext& context, Gui& gui, Rect area) {
  if (!gui.canvas.wide()) {
    gui.canvas.text(area.cut_top(18, kGap), tr("Choose how to play. You can change it in Settings."),
                    {12, theme::kMuted});
  }
  scheme_choice(context, gui, area.cut_top(40, kGap));
  draw_touch_guide(gui.canvas, area, context.settings().touch, actions_on_server(context));
}

class FirstRunScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "first_run"; }

  void draw(DrawContext& context, Gui& gui) override {
    if (context.touch_screen()) fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Welcome to Tenwide"), context.touch_screen() ? 520 : 380);
    Rect foot = footer(area);
    if (context.touch_screen()) {
      draw_first_touch(context, gui, area);
    } else {
      draw_first_keys(context, gui, area);
    }
    if (button(gui, "lesson", foot.cut_left(foot.w * 0.5F, kGap), tr("One-minute lesson")))
      context.queue([](Context& next) { next.replace(lesson_screen()); });
    if (button(gui, "continue", foot, tr("Continue"), {.primary = true})) context.queue(&Context::pop);
    // The screen under this one may be waiting to start a game.
    if (gui.take(Gesture::Kind::Back)) context.queue(&Context::go_to_title);
  }

  void leave(Context& context) override {
    context.settings().controls_shown = true;
    context.save_settings();
  }
};

}  // namespace

ScreenPtr about_screen() {
  return std::make_unique<AboutScreen>();
}

ScreenPtr first_run_screen() {
  return std::make_unique<FirstRunScreen>();
}

}  // namespace tenwide::ui
