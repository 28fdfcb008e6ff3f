#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/live_list.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/results.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

class WatchListScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "watch_list"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    if (const auto offset = list_.due(context)) context.session().request_games(*offset);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Rect area = page(gui.canvas, tr("Watch"), 520, server_text(context));
    const Rect foot = footer(area);
    Rect search = area.cut_bottom(32, kGap);
    const auto& games = context.model().games;
    if (list_.length(games) > 0) {
      for (const auto [index, rect] : list_.lay_out(gui, area, games)) {
        draw_game(context, gui, rect, games->entries(index));
      }
    } else {
      card(gui.canvas, area);
      const std::string nobody = context.address()
                                     ? tr("Nobody is playing just now.")
                                     : tr("You are offline. Connect to a server to meet other players.");
      empty_state(gui.canvas, area, games ? nobody : tr("Loading…"));
    }

    const Rect go = search.cut_right(84, kGap);
    const auto player = text::parse_name(player_.text());
    bool follow = text_field(gui, "player", search, player_, tr("A player's name"));
    follow |= button(gui, "follow", go, tr("Follow"), {.enabled = player.has_value(), .size = 13});
    if (follow && player) watch(context, player->shown, true);
    back_button(context, gui, foot, {.preferred = true});
  }

 private:
  static void watch(DrawContext& context, const std::string& player, bool wait) {
    context.queue([player, wait](Context& next) {
      next.session().watch(player, wait);
      next.push(watch_screen(player));
    });
  }

  static void draw_game(DrawContext& context, Gui& gui, Rect rect, const pb::Games::Entry& game) {
    Canvas& canvas = gui.canvas;
    const bool chosen = row(gui, "game", rect, false, true);
    Rect inside = rect.inset(12, 3);
    Rect lines = inside.cut_right(70, 4);
    canvas.text(lines.cut_top(20), grouped(game.lines()), {15, theme::kAccent, Align::Right, true});
    canvas.text(lines, tr("Lines"), {10, theme::kMuted, Align::Right});
    draw_name(canvas, inside.cut_top(20), game.name(), game.bot());
    std::string details = title_of(context.model(), game.mode_id());
    if (!game.room().empty()) details += "  ·  " + game.room();
    if (game.paused()) details += "  ·  " + tr("Paused");
    if (game.watchers() > 0) details += "  ·  " + tr("{} watching", game.watchers());
    canvas.text(inside, details, {10, theme::kMuted});

    if (chosen && game.room().empty()) {
      watch(context, game.name(), false);
    } else if (chosen) {
      // The server's own bots share their names, so a match is found by its game.
      context.queue([game](Context& next) {
        next.session().watch_game(game.game_id());
        next.push(watch_screen(game.name()));
      });
    }
  }

  LiveList list_;
  TextEdit player_{text::kMaxNameLength};
};

class WatchScreen : public Screen {
 public:
  explicit WatchScreen(std::string player) : player_(std::move(player)) {}

  [[nodiscard]] std::string_view name() const override { return "watch"; }
  [[nodiscard]] bool needs_server() const override { return true; }

  void update(Context& context) override {
    if (context.model().activity != client::Activity::Watching) {
      context.pop();
    } else if (context.model().table) {
      scene_view_.update_live(context, scene(context.session()));
    }
  }

  void leave(Context& context) override {
    if (context.server.session() != nullptr) context.session().leave();
  }

  void draw(DrawContext& context, Gui& gui) override {
    const auto& table = context.model().table;
    if (!table) {
      Rect area = page(gui.canvas, tr("Watch"), 420, server_text(context));
      back_button(context, gui, footer(area));
      empty_state(
          gui.canvas, area,
          context.model().waiting ? tr("Waiting for {} to play…", isolated(player_)) : tr("Loading…"));
    } else if (table->seats.size() > 1 && table->result) {
      Rect area = page(gui.canvas, winner_text(*table), 520);
      const Rect foot = footer(area);
      draw_standings(gui, area, *table, nullptr, pager_);
      back_button(context, gui, foot, {.preferred = true});
    } else if (draw_table(context, gui) || gui.take(Gesture::Kind::Back)) {
      context.queue(&Context::pop);
    }
  }

 private:
  [[nodiscard]] Scene scene(const client::Session& session) const {
    Scene scene = scene_of(session);
    const auto named = std::ranges::find(scene.seats, player_, &SeatView::name);
    if (named != scene.seats.end())
      scene.first_choice = static_cast<std::size_t>(named - scene.seats.begin());
    return scene;
  }

  /// Returns whether Back was pressed.
  bool draw_table(DrawContext& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    const Scene scene = this->scene(context.session());
    const SeatView& seat = scene.seats.front();
    const bool solo = scene.seats.size() == 1;
    bool back = false;
    Rect field;
    if (solo) draw_backdrop(canvas);
    if (solo && scene.ruleset->classic_panel) {
      ClassicPanel panel = scene_view_.draw_classic(context, canvas, scene);
      field = panel.field;
      draw_panel_margins(context, canvas, panel.whole, scene);
      canvas.text(panel.column.cut_top(18), tr("Watching"), {11, theme::kMuted, Align::Centre});
      canvas.text(panel.column.cut_top(18), seat.name, {13, theme::kText, Align::Centre});
      if (seat.bot) draw_name(canvas, panel.column.cut_top(18), "", true, {.align = Align::Centre});
      back = draw_panel_buttons(context, gui, panel.column, scene, "back", tr("Back"));
    } else {
      Rect area = canvas.area();
      back = draw_status_bar(context, gui, area, tr("Watching") + "  ·  " + title_of(*scene.ruleset),
                             tr("Back"));
      field = scene_view_.draw(context, gui, area.inset(2, 0), scene);
    }
    if (solo && seat.paused) draw_banner(canvas, field, tr("Paused"));
    if (solo && seat.board != nullptr && seat.board->over()) {
      draw_banner(canvas, field, ending_text(*seat.board));
    }
    return back;
  }

  std::string player_;
  SceneView scene_view_;
  Pager pager_;
};

}  // namespace

ScreenPtr watch_list_screen() {
  return std::make_unique<WatchListScreen>();
}

ScreenPtr watch_screen(const std::string& name) {
  return std::make_unique<WatchScreen>(name);
}

}  // namespace tenwide::ui
