#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/live_list.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

class WatchListScreen : public Screen {
 public:
  [[nodiscard]] std::string_view name() const override { return "watch_list"; }
  [[nodiscard]] bool needs_server() const override { return true; }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& /*context*/) const override {
    return LaunchOptions{.spectate = true};
  }

  void update(Context& context) override {
    if (const auto offset = list_.due(context)) context.session().request_games(*offset);
  }

  void draw(DrawContext& context, Gui& gui) override {
    fit_to_phone(gui.canvas);
    Rect area = page(gui.canvas, tr("Watch"), width_with_side_card(gui.canvas), server_text(context));
    Rect foot = footer(area);
    std::optional<Rect> side = side_card(gui.canvas, area, Icon::Television, theme::kGood);
    Rect search = side ? side->cut_bottom(76) : last_row(gui.canvas, area, foot);
    if (side) empty_state(gui.canvas, *side, tr("Follow a player to see each game that they start."));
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

    const Rect go = side ? search.cut_bottom(kButtonHeight, kGap) : search.cut_right(84, kGap);
    const auto player = text::parse_name(player_.text());
    bool follow = text_field(gui, "player", search, player_, tr("A player's name"));
    follow |= button(gui, "follow", go, tr("Follow"), {.enabled = player.has_value(), .size = 13});
    if (follow && player) context.queue(opening(watch_screen, WatchTarget{.player = player->shown}));
    back_button(context, gui, foot, {.preferred = true});
  }

 private:
  static void draw_game(DrawContext& context, Gui& gui, Rect rect, const pb::Games::Entry& game) {
    Canvas& canvas = gui.canvas;
    const bool chosen = row(gui, "game", rect, false, true);
    Rect inside = rect.inset(12, 3);
    Rect lines = inside.cut_right(44, 4);
    canvas.text(lines.cut_top(20), grouped(game.lines()), {15, theme::kAccent, Align::Right, true});
    canvas.text(lines, tr("Lines"), {10, theme::kMuted, Align::Right});
    draw_whole_name(canvas, inside.cut_top(20), game.name(), game.bot());
    std::string details = title_of(context.model(), game.mode_id());
    if (!game.room().empty()) details += "  ·  " + game.room();
    if (game.paused()) details += "  ·  " + tr("Paused");
    if (game.watchers() > 0) details += "  ·  " + tr("{} watching", game.watchers());
    canvas.text(inside, details, {10, theme::kMuted});

    if (chosen) context.queue(opening(watch_screen, WatchTarget{.player = game.name(), .room = game.room()}));
  }

  LiveList list_;
  TextEdit player_{text::kMaxNameLength, TextKind::Name};
};

}  // namespace

ScreenPtr watch_list_screen() {
  return std::make_unique<WatchListScreen>();
}

}  // namespace tenwide::ui
