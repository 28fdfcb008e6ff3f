#include "client/ui/paint/words.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

class NameScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "your_name"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Your name"), 400, server_text(context));
    back_button(context, gui, footer(area));
    if (!context.model().welcome) {
      empty_state(gui.canvas, area, tr("Connecting…"));
    } else if (!codes_available(context)) {
      empty_state(gui.canvas, area, explain(pb::Refusal::SERVER_TOO_OLD, ""));
    } else {
      draw_choices(context, gui, area);
    }
  }

 private:
  static void draw_choices(DrawContext& context, Gui& gui, Rect area) {
    Canvas& canvas = gui.canvas;
    const pb::Welcome& welcome = *context.model().welcome;
    const bool named = !welcome.name().empty();
    const bool roomy = area.h >= 340;
    const Rect plate = area.cut_top(roomy ? 56 : 34, roomy ? 2 * kGap : kGap);
    card(canvas, plate);
    canvas.text(plate.inset(12, 0), named ? welcome.name() : tr("No name yet"),
                {roomy ? 22.F : 17.F, named ? theme::kAccent : theme::kMuted, Align::Centre, true});

    const auto next = [&](const std::string& help) {
      const Rect rect = area.cut_top(canvas.finger_sized(kButtonHeight), 4);
      const float height = canvas.height_of(help, area.w - 8, 11) + 2;
      canvas.paragraph(area.cut_top(height, roomy ? 14 : 4).inset(4, 0), help, {11, theme::kMuted});
      return rect;
    };
    if (button(gui, "pair", next(tr("Play under this name on a phone or another computer too.")),
               tr("Pair another device"), {.preferred = true, .enabled = named})) {
      context.queue(opening(pairing_screen));
    }
    const std::string recovery = welcome.has_recovery_code()
                                     ? tr("You have one. You can replace it.")
                                     : tr("Keep one, in case this device forgets your name.");
    if (button(gui, "recovery", next(recovery), tr("Recovery code"), {.enabled = named}))
      context.queue(opening(recovery_screen, false));
    // A change of name would end the game or leave the room.
    const bool idle = context.model().activity == client::Activity::Idle;
    if (button(gui, "use_code", next(tr("Bring a name that you have elsewhere to this device.")),
               tr("Use a code"), {.enabled = idle})) {
      context.queue(opening(use_code_screen, Intent()));
    }
  }
};

}  // namespace

bool codes_available(const DrawContext& context) {
  return context.address() && (!context.model().welcome || context.model().server_has(pb::FEATURE_CODES));
}

ScreenPtr name_screen() {
  return std::make_unique<NameScreen>();
}

}  // namespace tenwide::ui
