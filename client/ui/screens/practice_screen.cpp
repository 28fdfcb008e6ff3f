#include <algorithm>
#include <array>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/practice_screens.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/modes/catalogue.hpp"

namespace tenwide::ui {
namespace {

/// Digits are cells, and `g` is the ghost of a T.
using Emblem = std::array<std::string_view, 6>;

constexpr Emblem kFreePlayEmblem{"  333 ", "   3  ", "      ", "44   6", "4 ggg6", "477g66"};
constexpr Emblem kDrillEmblem{"   3  ", "  333 ", "      ", "g     ", "gg    ", "g     "};
constexpr Emblem kLessonEmblem{"     1", "     1", "     1", "22   1", "22555 ", "88588 "};

void draw_emblem(Canvas& canvas, Rect box, const Emblem& emblem, bool distinct) {
  canvas.rounded(box, kRadius, theme::kWell);
  const float cell = canvas.whole((std::min(box.w, box.h) - 10) / 6);
  const Rect grid = canvas.aligned(box.centred(6 * cell, 6 * cell));
  for (std::size_t y = 0; y < emblem.size(); ++y) {
    for (std::size_t x = 0; x < emblem[y].size(); ++x) {
      const Rect tile{grid.x + cell * static_cast<float>(x), grid.y + cell * static_cast<float>(y), cell,
                      cell};
      const char mark = emblem[y][x];
      if (mark == 'g') draw_ghost(canvas, tile, rules::Cell::T);
      if (mark != 'g' && mark != ' ') draw_tile(canvas, tile, static_cast<rules::Cell>(mark - '0'), distinct);
    }
  }
}

class PracticeScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "practice"; }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, tr("Practice"), 720, tr("Practice is not ranked"));
    Rect foot = footer(area);
    draw_rules(context, gui, last_row(canvas, area, foot));
    back_button(context, gui, foot);

    constexpr int kCount = 3;
    const bool across = area.w > area.h;
    const float each = std::min((area.h + kGap) / kCount - kGap, 136.F);
    int count = 0;
    const auto offer = [&](WidgetKey key, const Emblem& emblem, const std::string& title,
                           const std::string& about) {
      const bool first = count == 0;
      Rect rect = across ? area.column(count, kCount, 12) : area.cut_top(each, kGap);
      ++count;
      const bool pressed = row(gui, key, rect, false, first);
      rect = rect.inset(10);
      draw_emblem(canvas,
                  across ? rect.cut_top(rect.h - 92, kGap) : rect.cut_left(std::min(rect.h, 100.F), 12),
                  emblem, context.settings().patterns);
      if (!across) rect = rect.centred(rect.w, 26 + canvas.height_of(about, rect.w, 12));
      canvas.text(rect.cut_top(24, 2), title, {18, theme::kText, Align::Left, true});
      canvas.paragraph(rect, about, {12, theme::kMuted});
      return pressed;
    };
    const bool begun = game_ && game_->can_undo() && game_->first_board().ruleset == ruleset();
    if (offer("free_play", kFreePlayEmblem, tr("Free play"),
              begun ? tr("Go on where you stopped.")
                    : tr("Undo any piece. Choose the gravity and the garbage."))) {
      context.queue([this](Context& next) { play(next); });
    }
    if (offer("drill", kDrillEmblem, tr("Finesse drill"), tr("Reach each place with the fewest presses.")))
      context.queue([this](Context& next) { next.push(drill_screen(next, *ruleset())); });
    if (offer("lesson", kLessonEmblem, tr("Lesson"), tr("New here? Learn to play in one minute.")))
      context.queue(opening(lesson_screen));
  }

 private:
  void draw_rules(DrawContext& context, Gui& gui, Rect rect) {
    std::vector<std::string> labels;
    labels.reserve(rulesets_.size());
    for (const rules::SharedRuleset& ruleset : rulesets_)
      labels.push_back(ruleset->mechanics.bonuses ? tr("Modern rules") : tr("Classic rules"));
    int chosen = chosen_;
    if (choice(gui, "rules", rect, labels, chosen))
      context.queue([this, chosen](Context&) { chosen_ = chosen; });
    gui.label(tr("Rules"));
  }

  [[nodiscard]] const rules::SharedRuleset& ruleset() const {
    return rulesets_[static_cast<std::size_t>(chosen_)];
  }

  void play(Context& context) {
    if (!game_ || game_->first_board().ruleset != ruleset()) {
      const rules::Seed seed = context.services.system.random_seed();
      game_ = std::make_shared<client::PracticeGame>(
          rules::Game(ruleset(), seed), game_ ? game_->options() : client::PracticeOptions{}, seed);
    }
    context.push(free_play_screen(game_));
  }

  std::vector<rules::SharedRuleset> rulesets_ = client::distinct_mechanics(modes::built_in().current());
  int chosen_ = static_cast<int>(rulesets_.size()) - 1;
  std::shared_ptr<client::PracticeGame> game_;
};

}  // namespace

ScreenPtr practice_screen() {
  return std::make_unique<PracticeScreen>();
}

}  // namespace tenwide::ui
