#include <array>

#include "client/ui/paint/seat_view.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/bindings_page.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/game_input.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

void draw_general_settings(DrawContext& context, Gui& gui, Rect area, client::Settings& settings) {
  caption(gui.canvas, area, tr("Language"));
  int language = settings.language ? static_cast<int>(*settings.language) + 1 : 0;
  // Each language is named in itself, for someone who cannot read the one in use.
  if (choice(gui, "language", area.cut_top(32, kGap), {tr("System"), "English", "繁體中文", "简体中文"},
             language)) {
    settings.language =
        language == 0 ? std::nullopt : std::optional(static_cast<locale::Language>(language - 1));
  }
  if (slider(gui, "volume", area.cut_top(44, 6), tr("Volume"), fmt::format("{}%", settings.volume),
             {0, 100, 5}, settings.volume)) {
    context.queue([volume = settings.volume](Context& next) {
      next.settings().volume = volume;
      next.play(Cue::Tick);
    });
  }
  const auto next = [&] { return area.cut_top(34, 6); };
  toggle(gui, "full_screen", next(), tr("Full screen (F11)"), settings.full_screen);
  toggle(gui, "reduced_motion", next(), tr("Reduced motion"), settings.reduced_motion);
  toggle(gui, "ghost", next(), tr("Ghost piece"), settings.ghost);
  toggle(gui, "patterns", next(), tr("Pieces differ without colour"), settings.patterns);

  const Rect sample = area.cut_top(std::min(area.h, 56.F));
  gui.canvas.rounded(sample, kRadius, theme::kWell);
  const float side = gui.canvas.whole(24);
  for (int index = 0; index < 9; ++index) {
    const Rect tile = gui.canvas.aligned(sample.inset(8, 0).column(index, 9, 0).centred(side, side));
    if (index < 8) draw_tile(gui.canvas, tile, static_cast<rules::Cell>(index + 1), settings.patterns);
    if (index == 8 && settings.ghost) draw_ghost(gui.canvas, tile, rules::Cell::T);
  }
}

void draw_player_settings(Gui& gui, Rect area, TextEdit& name, client::Settings& settings) {
  Canvas& canvas = gui.canvas;
  const auto help = [&](const std::string& words, Colour colour) {
    canvas.paragraph(area.cut_top(canvas.height_of(words, area.w - 8, 11) + 2, 2 * kGap).inset(4, 0), words,
                     {11, colour});
  };
  caption(canvas, area, tr("Your name"));
  const std::string before = name.text();
  text_field(gui, "name", area.cut_top(34, 4), name, "Player");
  const auto parsed = text::parse_name(name.text());
  const bool valid = parsed || text::trimmed(name.text()).empty();
  if (valid && name.text() != before) settings.name = parsed ? parsed->shown : "";
  if (valid) {
    help(tr("It is used from your next game on. The first to use a name on a server keeps it. Your games on "
            "this computer stay yours."),
         theme::kMuted);
  } else {
    help(explain(pb::Refusal::BAD_NAME, ""), theme::kDanger);
  }
  toggle(gui, "trusted", area.cut_top(34, 4), tr("Only trusted certificates"),
         settings.require_trusted_certificate);
  help(tr("Refuses a server whose certificate this system does not trust. When it is off, the first "
          "certificate that a server shows is remembered, and you are warned if it changes."),
       theme::kMuted);
}

class SettingsScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "settings"; }
  [[nodiscard]] std::string_view phase() const override {
    return std::array{"general", "player", "handling", "controls"}[static_cast<std::size_t>(tab_)];
  }
  [[nodiscard]] bool playing() const override { return trying_; }

  bool take(Context& context, const InputEvent& event) override {
    if (const auto cell = bindings_.take(context, event)) {
      focus = *cell;
      return true;
    }
    if (!trying_ && event.kind == InputEvent::Kind::KeyDown) return false;
    const GameInput::InputResult taken = game_input_.take(context, event);
    const bool escape = event.kind == InputEvent::Kind::KeyDown && event.key == client::Key::Escape;
    if (taken.command == client::Command::Pause || escape) {
      trying_ = false;
      focus = {"try"};
    }
    return taken.used;
  }

  void update(Context& context) override {
    if (!opened_with_) {
      opened_with_ = context.settings();
      name_.set(opened_with_->name);
    }
    if (const auto cell = bindings_.update(context)) focus = *cell;
    if (!field_)
      field_.emplace(
          rules::SharedRuleset({.mechanics = rules::kModernMechanics, .actions = rules::kModernActions}),
          rules::Seed{static_cast<std::uint64_t>(context.now), 0}, context.now);
    game_input_.update(context, *field_, trying_);
    if (!trying_) return;
    const rules::Board& board = *field_->board_at(context.now);
    if (std::exchange(falling_, board.falling) != board.falling) context.redraw_in(0);
  }

  void leave(Context& context) override {
    const client::Settings& settings = context.settings();
    if (opened_with_ && settings.name != opened_with_->name) {
      context.reconnect_as(context.usual_name(context.server.address().has_value()));
    } else if (opened_with_ &&
               settings.require_trusted_certificate != opened_with_->require_trusted_certificate) {
      context.reconnect_as(context.server.name());
    }
    context.save_settings();
  }

  void draw(DrawContext& context, Gui& gui) override {
    gui.set_inert(bindings_.capturing());
    gui.set_pointer_only(trying_);
    Rect area = page(gui.canvas, tr("Settings"), 440);
    const Rect foot = footer(area);
    Tab tab = tab_;
    if (choice(gui, "tab", area.cut_top(30, kGap),
               {tr("General"), tr("Player"), tr("Handling"), tr("Controls")}, tab)) {
      context.queue([this, tab](Context&) {
        tab_ = tab;
        trying_ = false;
      });
    }
    client::Settings edited = context.settings();
    switch (tab_) {
      case Tab::General: draw_general_settings(context, gui, area, edited); break;
      case Tab::Player: draw_player_settings(gui, area, name_, edited); break;
      case Tab::Handling: draw_handling(context, gui, area, edited.timing); break;
      case Tab::Controls: bindings_.draw(context, gui, area); break;
    }
    if (edited != context.settings()) {
      context.queue([edited](Context& next) {
        if (std::exchange(next.settings(), edited).language != edited.language) next.apply_language();
      });
    }
    back_button(context, gui, foot.column(0, 2, kGap));
    if (button(gui, "defaults", foot.column(1, 2, kGap), tr("Defaults"))) {
      context.queue([this](Context& next) { restore_defaults(next); });
    }
    if (bindings_.capturing()) bindings_.draw_prompt(context, gui);
  }

 private:
  enum class Tab { General, Player, Handling, Controls };

  void restore_defaults(Context& context) const {
    client::Settings& settings = context.settings();
    const client::Settings defaults;
    switch (tab_) {
      case Tab::General:
        settings.volume = defaults.volume;
        settings.ghost = defaults.ghost;
        settings.full_screen = defaults.full_screen;
        settings.reduced_motion = defaults.reduced_motion;
        settings.patterns = defaults.patterns;
        break;
      case Tab::Player: settings.require_trusted_certificate = defaults.require_trusted_certificate; break;
      case Tab::Handling: settings.timing = defaults.timing; break;
      case Tab::Controls: settings.bindings = defaults.bindings; break;
    }
  }

  void draw_handling(DrawContext& context, Gui& gui, Rect area, client::Timing& timing) {
    const Rect last = area.cut_bottom(30, 4);
    Rect side = area.cut_right(std::min(area.w * 0.42F, 140.F), 12);
    const auto setting = [&](WidgetKey key, const std::string& label, const std::string& help, Range range,
                             int& value) {
      slider(gui, key, area.cut_top(42, 2), label, tr("{} ms", value), range, value);
      gui.canvas.paragraph(area.cut_top(30, 2).inset(4, 0), help, {10, theme::kMuted});
    };
    setting("delay", tr("Repeat delay"), tr("How long a key is held before it repeats."), {0, 400, 5},
            timing.repeat_delay);
    setting("interval", tr("Repeat interval"), tr("0 goes straight to the wall."), {0, 120, 1},
            timing.repeat_interval);
    setting("soft", tr("Soft drop"), tr("The time for each row. 0 goes straight to the floor."), {0, 120, 1},
            timing.soft_drop_interval);
    setting("guard", tr("Drop guard"), tr("Ignores a drop just after a piece locks by itself."), {0, 400, 10},
            timing.drop_guard);

    const Rect try_it = side.cut_bottom(30, kGap);
    side.cut_top(side.h / 11);
    const Rect field = fit_field(gui.canvas, side);
    game_input_.field = field;
    gui.canvas.outline(field.inset(-gui.canvas.whole(1.5F)), 3, 1.5F,
                       trying_ ? theme::kAccent : theme::kEdge);
    FieldStyle look = field_style_of(context.settings());
    look.headroom = 2;
    if (field_) draw_field(gui.canvas, field, field_->board(), look);
    if (button(gui, "try", try_it, trying_ ? tr("Stop (Esc)") : tr("Try it"), {.size = 13})) {
      context.queue([this](Context&) { trying_ = !trying_; });
    }
    toggle(gui, "carry", last, tr("Soft drop carries over to the next piece"), timing.soft_drop_carries_over);
  }

  Tab tab_ = Tab::General;
  std::optional<client::Settings> opened_with_;
  TextEdit name_{text::kMaxNameLength};
  BindingsPage bindings_;
  std::optional<client::HandlingPreview> field_;
  std::optional<rules::Placement> falling_;
  GameInput game_input_;
  bool trying_ = false;
};

}  // namespace

ScreenPtr settings_screen() {
  return std::make_unique<SettingsScreen>();
}

}  // namespace tenwide::ui
