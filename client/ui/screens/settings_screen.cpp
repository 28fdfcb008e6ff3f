#include <algorithm>
#include <array>
#include <vector>

#include "client/ui/paint/seat_view.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/bindings_page.hpp"
#include "client/ui/screens/code_screens.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/handling_page.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/sample_field.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/touch_page.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

void draw_general_settings(DrawContext& context, Gui& gui, Rect area, Scroller& form,
                           client::Settings& settings) {
  const bool wide = gui.canvas.wide();
  if (wide) draw_sample_field(gui.canvas, area, settings);
  const int columns = area.w > 440 ? 2 : 1;
  const float height = gui.canvas.finger_sized(wide ? 42 : 34);
  const float sliders = (columns == 2 ? 1.F : 2.F) * (kSliderHeight + 6);
  const float switches = (columns == 2 ? 2.F : 4.F) * (height + 6);
  const ScrollView view = form.open(
      gui, area, 3 * kCaptionHeight + gui.canvas.finger_sized(32) + kGap + sliders + switches + height);
  area = view.content();
  caption(gui.canvas, area, tr("Language"));
  int language = settings.language ? static_cast<int>(*settings.language) + 1 : 0;
  // Each language is named in itself, for someone who cannot read the one in use.
  if (choice(gui, "language", area.cut_top(gui.canvas.finger_sized(32), kGap),
             {tr("System"), "English", "繁體中文", "简体中文"}, language)) {
    settings.language =
        language == 0 ? std::nullopt : std::optional(static_cast<locale::Language>(language - 1));
  }
  caption(gui.canvas, area, tr("Sound"));
  const Rect sound = area.cut_top(sliders);
  if (slider(gui, "volume", sound.cell(0, columns, kSliderHeight, 6), tr("Effects"),
             fmt::format("{}%", settings.volume), {0, 100, 5}, settings.volume)) {
    context.queue([volume = settings.volume](Context& next) {
      next.settings().volume = volume;
      next.play(Cue::Tick);
    });
  }
  slider(gui, "music", sound.cell(1, columns, kSliderHeight, 6), tr("Music"),
         fmt::format("{}%", settings.music_volume), {0, 100, 5}, settings.music_volume);
  caption(gui.canvas, area, tr("Display"));
  const Rect display = area.cut_top(switches);
  int placed = 0;
  const auto next = [&] { return display.cell(placed++, columns, height, 6); };
  toggle(gui, "full_screen", next(), context.in_browser() ? tr("Full screen") : tr("Full screen (F11)"),
         settings.full_screen);
  toggle(gui, "reduced_motion", next(), tr("Reduced motion"), settings.reduced_motion);
  toggle(gui, "ghost", next(), tr("Ghost piece"), settings.ghost);
  toggle(gui, "patterns", next(), tr("Pieces differ without colour"), settings.patterns);

  Rect colours = area.cut_top(height);
  if (row(gui, "colours", colours)) context.queue(opening(colours_screen));
  colours = colours.inset(10, 0).moved(0, -1);
  const float side = gui.canvas.whole(20);
  const Rect tiles = gui.canvas.aligned(colours.cut_right(7 * side, kGap).centred(7 * side, side));
  gui.canvas.text(colours, tr("Piece colours"));
  for (int index = 0; index < 7; ++index)
    draw_tile(gui.canvas, tiles.column(index, 7, 0), static_cast<rules::Cell>(index + 1), settings.patterns);
}

void draw_player_settings(DrawContext& context, Gui& gui, Rect area, TextEdit& name,
                          client::Settings& settings) {
  Canvas& canvas = gui.canvas;
  const auto help = [&](const std::string& words, Colour colour) {
    canvas.paragraph(area.cut_top(canvas.height_of(words, area.w - 8, 11) + 2, 2 * kGap).inset(4, 0), words,
                     {11, colour});
  };
  caption(canvas, area, tr("Your name"));
  const std::string before = name.text();
  text_field(gui, "name", area.cut_top(canvas.finger_sized(34), 4), name,
             context.in_browser() ? "" : "Player");
  const auto parsed = text::parse_name(name.text());
  const bool valid = parsed || text::trimmed(name.text()).empty();
  if (valid && name.text() != before) settings.name = parsed ? parsed->shown : "";
  if (valid && context.in_browser()) {
    help(tr("It is used from your next game on. The first to use a name on a server keeps it."),
         theme::kMuted);
  } else if (valid) {
    help(tr("It is used from your next game on. The first to use a name on a server keeps it. Your games on "
            "this computer stay yours."),
         theme::kMuted);
  } else {
    help(explain(pb::Refusal::BAD_NAME, ""), theme::kDanger);
  }
  if (codes_available(context) && button(gui, "your_name", area.cut_top(canvas.finger_sized(34), 2 * kGap),
                                         tr("Your name on this server…"))) {
    context.queue(opening(name_screen));
  }
  if (context.in_browser()) return;
  toggle(gui, "trusted", area.cut_top(canvas.finger_sized(34), 4), tr("Only trusted certificates"),
         settings.require_trusted_certificate);
  help(tr("Refuses a server whose certificate this system does not trust. When it is off, the first "
          "certificate that a server shows is remembered, and you are warned if it changes."),
       theme::kMuted);
}

class SettingsScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "settings"; }
  [[nodiscard]] std::string_view phase() const override {
    return std::array{"general", "player", "handling", "controls", "touch"}[static_cast<std::size_t>(tab_)];
  }
  [[nodiscard]] bool playing() const override { return handling_.trying(); }

  bool take(Context& context, const InputEvent& event) override {
    if (const auto cell = bindings_.take(context, event)) {
      focus = *cell;
      return true;
    }
    return handling_.take(context, event, focus);
  }

  void update(Context& context) override {
    if (!opened_with_) {
      opened_with_ = context.settings();
      name_.set(opened_with_->name);
    }
    if (const auto cell = bindings_.update(context)) focus = *cell;
    handling_.update(context);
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
    gui.set_pointer_only(handling_.trying());
    if (context.touch_screen()) fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Settings"), gui.canvas.wide() ? kWidePage : 440);
    const Rect foot = footer(area);
    draw_tabs(context, gui, area.cut_top(gui.canvas.finger_sized(30), kGap));
    client::Settings edited = context.settings();
    switch (tab_) {
      case Tab::General: draw_general_settings(context, gui, area, form_, edited); break;
      case Tab::Player: draw_player_settings(context, gui, area, name_, edited); break;
      case Tab::Handling: handling_.draw(context, gui, area, form_, edited.timing); break;
      case Tab::Controls: bindings_.draw(context, gui, area, form_); break;
      case Tab::Touch: draw_touch_settings(context, gui, area, form_, edited.touch); break;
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
  enum class Tab { General, Player, Handling, Controls, Touch };

  void restore_defaults(Context& context) const {
    client::Settings& settings = context.settings();
    const client::Settings defaults;
    switch (tab_) {
      case Tab::General:
        settings.volume = defaults.volume;
        settings.music_volume = defaults.music_volume;
        settings.ghost = defaults.ghost;
        settings.full_screen = defaults.full_screen;
        settings.reduced_motion = defaults.reduced_motion;
        settings.patterns = defaults.patterns;
        settings.piece_colours = defaults.piece_colours;
        break;
      case Tab::Player: settings.require_trusted_certificate = defaults.require_trusted_certificate; break;
      case Tab::Handling: settings.timing = defaults.timing; break;
      case Tab::Controls: settings.bindings = defaults.bindings; break;
      case Tab::Touch: settings.touch = defaults.touch; break;
    }
  }

  void draw_tabs(DrawContext& context, Gui& gui, Rect rect) {
    std::vector tabs{Tab::General, Tab::Player, Tab::Handling, Tab::Controls};
    std::vector labels{tr("General"), tr("Player"), tr("Handling"),
                       context.touch_screen() ? tr("Keys") : tr("Controls")};
    if (context.touch_screen()) {
      tabs.insert(tabs.begin() + 2, Tab::Touch);
      labels.insert(labels.begin() + 2, tr("Touch"));
    }
    int chosen = static_cast<int>(std::ranges::find(tabs, tab_) - tabs.begin());
    if (!choice(gui, "tab", rect, labels, chosen)) return;
    context.queue([this, tab = tabs[static_cast<std::size_t>(chosen)]](Context&) {
      tab_ = tab;
      form_ = {};
      handling_.stop_trying();
    });
  }

  Tab tab_ = Tab::General;
  std::optional<client::Settings> opened_with_;
  TextEdit name_{text::kMaxNameLength, TextKind::Name};
  BindingsPage bindings_;
  HandlingPage handling_;
  Scroller form_;
};

}  // namespace

ScreenPtr settings_screen() {
  return std::make_unique<SettingsScreen>();
}

}  // namespace tenwide::ui
