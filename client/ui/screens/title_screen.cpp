#include "client/ui/paint/logo.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/ask_name_screen.hpp"
#include "client/ui/screens/hosting.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "common/bot/bot.hpp"
#include "common/rules/game.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

/// The demo's starting field: a bot's first pieces, as if its full rows had each missed one cell.
rules::Field opening_stack(rules::Seed seed) {
  constexpr int kPieces = 22;
  rules::Game game({}, seed);
  rules::Field field;
  for (int piece = 0; piece < kPieces; ++piece) {
    const auto move = bot::choose_move(bot::Level::Expert, game.board());
    if (!move) break;
    const rules::Placement lifted = move->placement.moved({0, game.board().lines});
    for (const rules::Point cell : rules::kClassicRotation.cells(lifted)) {
      if (field.contains(cell)) field.set(cell, rules::cell_of(lifted.piece));
    }
    for (const rules::Action action : move->actions) game.apply(action);
  }
  for (int y = 0; y < field.height(); ++y) {
    if (field.row(y) == rules::kFullRow) field.set({(y / 2 * 7 + 2) % rules::kWidth, y}, rules::Cell::Empty);
  }
  return field;
}

/// A bot's game, moved on slowly enough that drawing it costs next to nothing.
class DemoGame {
 public:
  explicit DemoGame(System& system) : system_(system) { start(); }

  [[nodiscard]] const rules::Board& board() const { return game_->board(); }

  /// Brings the next piece over its place, or drops it.
  void step() {
    if (std::exchange(positioned_, false)) {
      game_->apply(rules::Action::Drop);
    } else if (const auto move = bot::choose_move(bot::Level::Expert, board())) {
      for (const rules::Action action : move->actions) {
        if (action != rules::Action::Drop) game_->apply(action);
      }
      positioned_ = true;
    } else {
      start();
    }
  }

 private:
  void start() {
    const rules::Seed seed = system_.random_seed();
    game_.emplace(rules::SharedRuleset(), rules::Dealer(rules::Dealing::Independent, seed),
                  opening_stack(seed));
  }

  System& system_;
  std::optional<rules::Game> game_;
  bool positioned_ = false;
};

class TitleScreen : public Screen {
 public:
  explicit TitleScreen(System& system) : demo_(system) {}

  [[nodiscard]] std::string_view name() const override { return "title"; }

  void update(Context& context) override {
    context.reconnect_if_asked();
    constexpr Millis kPace = 700;
    if (context.now < next_step_ || !context.has_focus || context.settings().reduced_motion) return;
    next_step_ = context.now + kPace;
    demo_.step();
    context.redraw_in(0);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    if (context.embedded()) return draw_logo(canvas, canvas.area().centred(288, 60));
    fit_to_phone(canvas);
    const bool low = canvas.area().h < 440;
    const bool two_columns = canvas.wide();
    Rect menu = canvas.area().inset(0, 10).centred(two_columns ? 570 : 288, canvas.touch() ? 480 : 460);
    draw_demo(context, canvas, two_columns && !low ? std::optional(menu.cut_right(210, 48)) : std::nullopt);

    if (low && two_columns) {
      Rect side = menu.cut_left(250, 32).centred(250, 150);
      draw_heading(canvas, side);
      draw_player(context, canvas, side.cut_top(kPlayerHeight));
      menu = menu.centred(menu.w, 60 + rows(context) * (kTallestItem + kGap) - kGap);
    } else {
      if (low) {
        draw_logo(canvas, menu.cut_top(40, kGap));
      } else {
        menu.cut_top(8);
        draw_heading(canvas, menu);
      }
      draw_player(context, canvas, menu.cut_bottom(context.address() ? kPlayerHeight : kPlayerHeight / 2, 4));
    }
    draw_menu(context, gui, menu);
    if (!context.in_browser() && pastes_link(gui.gesture())) {
      context.queue(opening(pasted_link_screen, text::trimmed(gui.gesture().text)));
    }
  }

 private:
  static constexpr float kTallestItem = 42;
  static constexpr float kPlayerHeight = 36;

  static float rows(const DrawContext& context) { return context.in_browser() ? 6 : 7; }

  /// In a frame beside the menu, or else faintly behind it.
  void draw_demo(const DrawContext& context, Canvas& canvas, std::optional<Rect> beside) const {
    const FieldStyle look{.ghost = true, .distinct = context.settings().patterns};
    draw_backdrop(canvas);
    if (beside) {
      const Rect field = fit_field(canvas, *beside);
      canvas.outline(field.inset(-canvas.whole(1.5F)), 3, 1.5F, theme::kEdge);
      draw_field(canvas, field, demo_.board(), look);
    } else if (!canvas.wide()) {
      draw_field(canvas, fit_field(canvas, canvas.area()), demo_.board(), look);
      canvas.fill(canvas.area(), theme::kBackdrop.faded(0.82F));
    }
  }

  static void draw_heading(Canvas& canvas, Rect& area) {
    draw_logo(canvas, area.cut_top(60, 8));
    canvas.text(area.cut_top(22, 22), tr("Ten columns. Seven pieces. One more game."),
                {13, theme::kMuted, Align::Centre});
  }

  static void draw_player(const DrawContext& context, Canvas& canvas, Rect area) {
    // A visitor who came to watch is connected without their name.
    std::string player = context.in_browser() ? context.settings().name : "";
    if (context.player()) player = context.player()->shown;
    if (!canvas.wide()) canvas.rounded(area, kRadius, theme::kBackdrop);
    canvas.text(area.cut_top(kPlayerHeight / 2),
                (player.empty() ? "" : isolated(player) + "  ·  ") + server_text(context),
                {12, theme::kMuted, Align::Centre});
    const client::Model& model = context.model();
    if (!context.address() || !model.welcome) return;
    if (model.link.state != client::LinkState::Online) {
      canvas.text(area, tr("Not connected"), {12, theme::kDanger, Align::Centre});
    } else if (model.online > 0) {
      canvas.text(area, tr("{} online", model.online), {12, theme::kGood, Align::Centre});
    }
  }

  static std::string host_label(const DrawContext& context) {
    if (!context.hosted_game()) return tr("Host a game");
    const int guests = context.hosted_game()->guests;
    return guests == 0 ? tr("Hosting") : tr_plural("Hosting {} guest", "Hosting {} guests", guests);
  }

  static void draw_menu(DrawContext& context, Gui& gui, Rect area) {
    if (button(gui, "play", area.cut_top(48, 12), tr("Play"), {.primary = true, .size = 20})) {
      context.queue([](Context& next) { start_solo(next, {}); });
    }
    const float height =
        std::min(gui.canvas.touch() ? kTallestItem : 36, (area.h + kGap) / rows(context) - kGap);
    int count = 0;
    Rect line;
    const auto item = [&](WidgetKey key, const std::string& label, Intent intent) {
      if (count % 2 == 0) line = area.cut_top(height, kGap);
      if (button(gui, key, line.column(count++ % 2, 2, kGap), label)) context.queue(std::move(intent));
    };
    item("modes", tr("Modes"), opening(modes_screen));
    item("bot", tr("Play a bot"), opening(bot_screen));
    if (!context.in_browser()) {
      item("host", host_label(context), opening(host_screen));
      if (context.hosted_game()) gui.canvas.outline(line.column(0, 2, kGap), kRadius, 1.5F, theme::kGood);
      item("connect", tr("Connect"), opening(connect_screen));
    }
    item("rooms", tr("Rooms"), opening(lobby_screen));
    item("watch", tr("Watch"), opening(watch_list_screen));
    item("leaderboard", tr("Leaderboard"), opening(leaderboard_screen, rules::ModeId{}));
    if (context.in_browser()) {
      item("replays", tr("Replays"), opening(replay_picker_screen));
    } else {
      item("replays", tr("Replays"), opening(replay_files_screen));
    }
    item("practice", tr("Practice"), opening(practice_screen));
    item("settings", tr("Settings"), opening(settings_screen));
    item("about", tr("About"), opening(about_screen));
    if (context.in_browser()) {
      item("name", tr("Your name"), [](Context& next) { ask_for_name(next, {}); });
      item("home", tr("Home page"), [](Context& next) { next.services.web_page->go_home(); });
    } else if (button(gui, "quit", area.cut_top(height), tr("Quit"))) {
      context.queue([](Context& next) { next.wants_to_quit = true; });
    }
  }

  DemoGame demo_;
  Millis next_step_ = 0;
};

}  // namespace

ScreenPtr title_screen(System& system) {
  return std::make_unique<TitleScreen>(system);
}

}  // namespace tenwide::ui
