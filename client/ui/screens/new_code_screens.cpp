#include <algorithm>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {
namespace {

void draw_code_well(Canvas& canvas, Rect rect, std::string_view words, TextStyle style) {
  canvas.rounded(rect, kRadius, theme::kWell);
  canvas.outline(rect, kRadius, 1, theme::kEdge);
  // However wide its letters are, a code must not be cut short.
  style.size *= std::min(1.F, (rect.w - 24) / canvas.width_of(words, style.size));
  canvas.text(rect.inset(8, 0), words, style);
}

/// What the screens that show a new code have in common.
class NewCodeScreen : public Screen {
 public:
  [[nodiscard]] bool needs_server() const override { return true; }
  void update(Context& context) override {
    if (made(DrawContext(context)) != nullptr && !std::exchange(shown_, true)) focus = {"copy"};
  }
  void refused(const pb::Refusal& refusal) override {
    if (refusal.request() == pb::ClientMessage::kCode) asked_ = false;
  }

 protected:
  void request(Context& context, pb::CodeKind kind) {
    context.session().request_code(kind);
    asked_ = true;
    shown_ = false;
  }
  [[nodiscard]] bool asked() const { return asked_; }
  /// Null until this screen's own request has been answered.
  [[nodiscard]] const client::NewCode* made(const DrawContext& context) const {
    return asked_ && context.model().new_code ? &*context.model().new_code : nullptr;
  }

 private:
  bool asked_ = false;
  bool shown_ = false;
};

class PairingScreen : public NewCodeScreen {
 public:
  [[nodiscard]] std::string_view name() const override { return "pairing"; }

  void update(Context& context) override {
    if (!std::exchange(opened_, true)) request(context, pb::CODE_PAIRING);
    NewCodeScreen::update(context);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    fit_to_phone(canvas);
    Rect area = page(canvas, tr("Pair another device"), 400);
    const Rect foot = footer(area);
    cut_paragraph(canvas, area,
                  tr("On the other device, open the link, or choose Use a code and type this."));
    const client::NewCode* code = made(context);
    const Millis left = code != nullptr ? code->expires_at.value_or(0) - context.now() : 0;
    const bool waiting = asked() && code == nullptr;
    if (left > 0) {
      draw_code(context, gui, area, code->code, left);
    } else {
      const std::string lacking = waiting ? tr("Making a code…") : tr("No code was made.");
      draw_code_well(canvas, area.cut_top(kWellHeight),
                     code != nullptr ? tr("The code has expired.") : lacking,
                     {14, theme::kMuted, Align::Centre});
    }
    back_button(context, gui, foot.column(0, 2, kGap));
    if (button(gui, "another", foot.column(1, 2, kGap), tr("New code"), {.enabled = !waiting}))
      context.queue([this](Context& next) { request(next, pb::CODE_PAIRING); });
  }

 private:
  static constexpr float kWellHeight = 64;

  static void draw_code(DrawContext& context, Gui& gui, Rect area, const text::Code& code, Millis left) {
    Canvas& canvas = gui.canvas;
    draw_code_well(canvas, area.cut_top(kWellHeight, 4), code.text,
                   {32, theme::kAccent, Align::Centre, true});
    canvas.text(area.cut_top(20, kGap), tr("It works once, and expires in {}.", clock_text(left)),
                {12, theme::kMuted, Align::Centre});
    context.redraw_in(left % kSecond + 1);
    const std::string link = context.share_link({.code = code}).value_or("");
    const float height = canvas.height_of(link, area.w - 16, 11) + 14;
    const Rect plate = area.cut_top(height, kGap);
    card(canvas, plate);
    canvas.paragraph(plate.inset(8, 6), link, {11, theme::kText, Align::Centre});
    const Rect buttons = area.cut_top(canvas.finger_sized(kButtonHeight));
    if (button(gui, "copy_code", buttons.column(0, 2, kGap), tr("Copy code")))
      copy_and_say(context, gui, code.text, tr("The code is on the clipboard."));
    if (button(gui, "copy", buttons.column(1, 2, kGap), tr("Copy link"), {.primary = true}))
      copy_and_say(context, gui, link, tr("The link is on the clipboard."));
  }

  bool opened_ = false;
};

class RecoveryScreen : public NewCodeScreen {
 public:
  explicit RecoveryScreen(bool offered) : offered_(offered) {}

  [[nodiscard]] std::string_view name() const override { return "recovery"; }
  [[nodiscard]] std::string_view phase() const override { return asked() ? "code" : "question"; }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, offered_ ? tr("Keep your name") : tr("Recovery code"), 400);
    const Rect foot = footer(area);
    const pb::Welcome& welcome =
        context.model().welcome ? *context.model().welcome : pb::Welcome::default_instance();
    if (asked()) {
      draw_code(context, gui, area, welcome);
    } else {
      draw_question(context, gui, area, welcome);
    }
    const std::string way_out = offered_ ? tr("Not now") : tr("Back");
    if (button(gui, "back", foot, asked() ? tr("Done") : way_out, {.preferred = !asked()}) ||
        gui.take(Gesture::Kind::Back)) {
      context.queue(&Context::pop);
    }
  }

 private:
  void draw_question(DrawContext& context, Gui& gui, Rect area, const pb::Welcome& welcome) {
    Canvas& canvas = gui.canvas;
    const bool replaces = welcome.has_recovery_code();
    if (context.in_browser())
      cut_paragraph(canvas, area, tr("A browser may forget that this name is yours, even within a week."));
    cut_paragraph(canvas, area,
                  tr("A recovery code gets the name {} back on any device, as often as you need.",
                     isolated(welcome.name())));
    if (replaces) {
      cut_paragraph(canvas, area,
                    tr("You have one already, which cannot be shown again. A new one stops it from working."),
                    theme::kAccent);
    }
    if (offered_) cut_paragraph(canvas, area, tr("You can also get one later, in Settings."), theme::kMuted);
    area.cut_top(kGap);
    if (button(gui, "make", area.cut_top(canvas.finger_sized(kButtonHeight)),
               replaces ? tr("Replace the code") : tr("Make a recovery code"), {.primary = !replaces})) {
      context.queue([this](Context& next) { request(next, pb::CODE_RECOVERY); });
    }
  }

  void draw_code(DrawContext& context, Gui& gui, Rect area, const pb::Welcome& welcome) const {
    Canvas& canvas = gui.canvas;
    cut_paragraph(canvas, area,
                  tr("Write this down, or keep it in a password manager. It is shown only now."));
    const client::NewCode* code = made(context);
    const Rect well = area.cut_top(56, kGap);
    if (code == nullptr)
      return draw_code_well(canvas, well, tr("Making a code…"), {14, theme::kMuted, Align::Centre});
    draw_code_well(canvas, well, code->code.text, {18, theme::kAccent, Align::Centre, true});
    if (button(gui, "copy", area.cut_top(canvas.finger_sized(kButtonHeight), 2 * kGap), tr("Copy code"),
               {.primary = true})) {
      copy_and_say(context, gui, code->code.text, tr("The code is on the clipboard."));
    }
    cut_paragraph(canvas, area,
                  tr("To get your name back, choose Use a code. Whoever has this code can play as {}.",
                     isolated(welcome.name())),
                  theme::kMuted);
  }

  bool offered_;
};

}  // namespace

ScreenPtr pairing_screen() {
  return std::make_unique<PairingScreen>();
}

ScreenPtr recovery_screen(bool offered) {
  return std::make_unique<RecoveryScreen>(offered);
}

void offer_recovery_when_due(Context& context) {
  if (!context.in_browser() || context.settings().recovery_offered || context.server.session() == nullptr)
    return;
  const client::Model& model = context.model();
  const bool finished = model.table && model.table->own_seat && model.table->result;
  if (finished && !std::exchange(context.settings().game_finished, true)) context.save_settings();
  if (!context.settings().game_finished || !context.on_title() || !context.notices.empty()) return;
  if (model.link.state != client::LinkState::Online || !model.server_has(pb::FEATURE_CODES)) return;
  if (model.welcome->name().empty() || model.welcome->has_recovery_code()) return;
  context.settings().recovery_offered = true;
  context.save_settings();
  context.push(recovery_screen(true));
}

}  // namespace tenwide::ui
