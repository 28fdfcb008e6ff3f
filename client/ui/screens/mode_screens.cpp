#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/mode_choice.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/profile_summary.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

/// Empty if the player has none, or the server does not say.
std::string best_text(const client::Model& model, const rules::Ruleset& ruleset) {
  if (!model.profile) return {};
  for (const pb::Profile::Summary& summary : model.profile->summaries()) {
    if (summary.mode_id().key() != ruleset.id.key || summary.mode_id().revision() != ruleset.id.revision)
      continue;
    if (summary.has_rating()) return tr("Rating {}", summary.rating());
    if (summary.best().game_id().empty()) break;
    return tr("Best {}", ranked_value_text(ruleset, summary.best().value()));
  }
  return {};
}

/// A high card has its emblem over its words, and a low one before them.
void draw_mode(const DrawContext& context, Canvas& canvas, Rect box, const rules::Ruleset& ruleset,
               Colour tint) {
  const bool high = box.h > 130;
  const std::string summary = summary_of(ruleset);
  Rect inside = box.inset(high ? 10 : 8, high ? 10 : 0);
  Rect stage = high ? inside.cut_top(inside.h - 72, 6) : inside.cut_left(50, 10).centred(50, 46).moved(0, -1);
  canvas.rounded(stage, kRadius, theme::kBackdrop, theme::deep(tint));
  draw_piece(canvas, stage, high ? std::min(stage.h / 3.6F, 26.F) : 11, ruleset.emblem, ruleset.rotation(),
             context.settings().patterns);
  const float size = high ? 12 : 11;
  if (!high) inside = inside.centred(inside.w, 22 + canvas.height_of(summary, inside.w, size));
  Rect head = inside.cut_top(high ? 25 : 20);
  head.cut_left(canvas.text(head, title_of(ruleset), {.size = high ? 19.F : 15.F, .bold = true}), kGap);
  canvas.text(head, best_text(context.model(), ruleset), {12, theme::kAccent, Align::Right, true});
  canvas.paragraph(inside, summary, {size, theme::kMuted.mixed(theme::kText, 0.4F)});
}

class ModesScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "modes"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    if (!context.server.name() || !context.model().server_has(pb::FEATURE_PROFILES) ||
        std::exchange(asked_, true))
      return;
    pb::ProfileRequest own;
    own.set_limit(1);
    context.session().request_profile(own);
  }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    const bool cards = gui.canvas.wide() && !footer_is_shared(gui.canvas);
    const int rows_across = gui.canvas.wide() ? 2 : 1;
    const int columns = cards ? 3 : rows_across;
    Rect area = page(gui.canvas, tr("Modes"), gui.canvas.wide() ? kWidePage : 420, server_text(context));
    const Rect foot = footer(area);
    const std::vector<rules::SharedRuleset> modes = context.model().modes.current();
    if (modes.empty()) {
      empty_state(gui.canvas, area, tr("Loading…"));
      // The first mode gets the focus once it is there, so Back must not take it first.
      gui.set_pointer_only(true);
    }
    const int count = static_cast<int>(modes.size());
    const int lines = std::max((count + columns - 1) / columns, 1);
    const float fitting = area.h / static_cast<float>(lines) - ScrollList::kRowGap;
    const float height = cards ? std::clamp(fitting, 160.F, 220.F) : std::clamp(fitting, 54.F, 104.F);
    for (const auto [index, slot] : list_.lay_out(gui, area, count, height, columns)) {
      const rules::Ruleset& ruleset = *modes[index];
      const Rect box = slot.inset(cards ? 2 : 0);
      const Colour tint = colour_of(gui.canvas, rules::cell_of(ruleset.emblem), false);
      if (tinted_row(gui, "mode", box, theme::kRaised, index == 0)) {
        context.queue([this, id = ruleset.id](Context& next) {
          // The game may set a new best.
          asked_ = false;
          start_solo(next, id);
        });
      }
      draw_mode(context, gui.canvas, box, ruleset, tint);
    }
    back_button(context, gui, foot);
  }

 private:
  ScrollList list_;
  bool asked_ = false;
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
    Rect area = page(gui.canvas, tr("Play a bot"), gui.canvas.wide() ? kWidePage : 380, server_text(context));
    const Rect foot = footer(area);
    if (gui.canvas.wide()) {
      draw_opponent(gui.canvas, area.cut_left(area.w * 0.38F, 2 * kGap));
    } else if (area.h > 440) {
      draw_opponent(gui.canvas, area.cut_top(140, kGap));
    }
    draw_form(context, gui, area);
    back_button(context, gui, foot.column(0, 2, kGap));
    if (button(gui, "start", foot.column(1, 2, kGap), tr("Start"), {.primary = true})) {
      context.queue([this](Context& next) { start(next); });
    }
  }

 private:
  void draw_opponent(Canvas& canvas, Rect rect) const {
    const auto level = static_cast<std::size_t>(bot_form_.level);
    const Colour tint = std::array{theme::kGood, theme::kBot, theme::kDanger}[level];
    canvas.rounded(rect, kRadius, theme::kPanel, theme::deep(tint));
    canvas.outline(rect, kRadius, 1, tint.faded(0.4F));
    const float face = std::min({rect.w - 48, rect.h - 64, 168.F});
    Rect inside = rect.centred(rect.w, face + 50);
    draw_icon(canvas, inside.cut_top(face, 6), Icon::Bot, tint);
    canvas.text(inside.cut_top(32), std::array{tr("Novice"), tr("Expert"), tr("Master")}[level],
                {22, theme::kText, Align::Centre, true});
    const Rect pips = inside.centred(72, 6);
    for (int pip = 0; pip < 3; ++pip)
      canvas.rounded(pips.column(pip, 3, 4), 2, pip <= bot_form_.level ? tint : theme::kWell);
  }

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
    // Where there is room to spare, the words have a card to fill it.
    if (!canvas.wide() || area.h < 110) return canvas.paragraph(area, about(), {12, theme::kMuted});
    card(canvas, area);
    empty_state(canvas, area, about());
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
