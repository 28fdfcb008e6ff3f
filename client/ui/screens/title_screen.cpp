#include <algorithm>
#include <vector>

#include "client/ui/paint/logo.hpp"
#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/announcements.hpp"
#include "client/ui/screens/ask_name_screen.hpp"
#include "client/ui/screens/demo_game.hpp"
#include "client/ui/screens/hosting.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/title_lists.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr Colour kListFace = theme::kPanel.mixed(theme::kRaised, 0.55F);

/// Cuts rows from the top of an area, all stretched alike so that they fill it.
class StretchedRows {
 public:
  /// `total` is the sum of the heights and the gaps that will be asked for.
  StretchedRows(Rect area, float total) : area_(area), stretch_(area.h / total) {}

  Rect next(float height, float gap = 7) { return area_.cut_top(height * stretch_, gap * stretch_); }

 private:
  Rect area_;
  float stretch_;
};

void draw_play_button(DrawContext& context, Gui& gui, Rect rect) {
  Canvas& canvas = gui.canvas;
  if (tinted_row(gui, "play", rect, theme::kAccent, true)) context.queue(start_last_mode);
  const rules::SharedRuleset mode = mode_to_play(context);
  Rect inside = rect.inset(16, 0).moved(0, -1);
  draw_icon(canvas, inside.cut_left(22, 10), Icon::Play, theme::kOnAccent);
  inside.cut_left(canvas.text(inside, tr("Play"), {.size = 28, .colour = theme::kOnAccent, .bold = true}),
                  kGap);
  const Rect emblem = inside.cut_right(42, 10).centred(42, std::min(42.F, rect.h - 14)).moved(4, 0);
  canvas.rounded(emblem, kRadius, theme::kBackdrop);
  draw_piece(canvas, emblem, 9, mode->emblem, mode->rotation(), context.settings().patterns);
  canvas.text(inside.moved(4, 0), title_of(*mode), {15, theme::kOnAccent, Align::Right, true});
}

std::string host_label(const DrawContext& context) {
  if (!context.hosted_game()) return tr("Host a game");
  const int guests = context.hosted_game()->guests;
  return guests == 0 ? tr("Hosting") : tr_plural("Hosting {} guest", "Hosting {} guests", guests);
}

/// The first row has the two ways that are likeliest to find an opponent.
void draw_ways_together(DrawContext& context, Gui& gui, Rect first, Rect second) {
  // Nobody else can reach the embedded server.
  const bool online = context.address().has_value();
  const int count = 2 + (online ? 1 : 0) + (context.in_browser() ? 0 : 2);
  const int leading = count > 3 ? 2 : 1;
  int placed = 0;
  const auto way = [&](WidgetKey key, const std::string& label, Icon icon, Intent intent) {
    const Rect rect = placed < leading ? first.column(placed, leading, 7)
                                       : second.column(placed - leading, count - leading, 7);
    ++placed;
    const bool lit = icon == Icon::House && context.hosted_game();
    if (icon_button(gui, key, rect, label, icon, lit ? theme::kGood : theme::kTogether))
      context.queue(std::move(intent));
  };
  if (online)
    way("quick", tr("Quick match"), Icon::Bolt,
        [](Context& next) { enter_room(next, &client::Session::quick_match); });
  way("bot", tr("Play a bot"), Icon::Bot, opening(bot_screen));
  way("rooms", tr("Rooms"), Icon::People, opening(lobby_screen));
  if (context.in_browser()) return;
  way("host", host_label(context), Icon::House, opening(host_screen));
  way("connect", tr("Connect"), Icon::Signal, opening(connect_screen));
}

void draw_small_links(DrawContext& context, Gui& gui, Rect rect) {
  const int count = context.in_browser() ? 5 : 4;
  int placed = 0;
  const auto item = [&](WidgetKey key, const std::string& label, Intent intent) {
    if (button(gui, key, rect.column(placed++, count, 0), label,
               {.size = count > 4 ? 11.F : 12.F, .quiet = true}))
      context.queue(std::move(intent));
  };
  if (context.in_browser()) {
    item("replays", tr("Replays"), opening(replay_picker_screen));
  } else {
    item("replays", tr("Replays"), opening(replay_files_screen));
  }
  item("settings", tr("Settings"), opening(settings_screen));
  item("about", tr("About"), opening(about_screen));
  if (context.in_browser()) {
    item("name", tr("Your name"), [](Context& next) { ask_for_name(next, {}); });
    item("home", tr("Home page"), [](Context& next) { next.services.web_page->go_home(); });
  } else {
    item("quit", tr("Quit"), [](Context& next) { next.wants_to_quit = true; });
  }
}

/// Who the player is, and where. It leads to their profile.
void draw_player_plate(DrawContext& context, Gui& gui, Rect rect) {
  Canvas& canvas = gui.canvas;
  // A visitor who came to watch is connected without their name.
  std::string player = context.in_browser() ? context.settings().name : "";
  if (context.player()) player = context.player()->shown;
  const client::Model& model = context.model();
  const bool has_profile = context.player() && (!model.welcome || model.server_has(pb::FEATURE_PROFILES));
  if (!has_profile) {
    card(canvas, rect);
  } else if (tinted_row(gui, "profile", rect, theme::deep(theme::kBot))) {
    context.queue(opening(profile_screen, std::string()));
  }
  Rect inside = rect.inset(10, 0).moved(0, -1).centred(rect.w - 20, player.empty() ? 14 : 32);
  draw_icon(canvas, inside.cut_left(15, 8), Icon::Person, theme::kBot);
  if (!player.empty()) {
    Rect head = inside.cut_top(18);
    if (has_profile) head.cut_right(canvas.text(head, tr("Profile"), {12, theme::kBot, Align::Right}), kGap);
    canvas.text(head, player, fitted(canvas, player, head.w, {.size = 14, .bold = true}));
  }
  if (context.address() && model.welcome) {
    const bool online = model.link.state == client::LinkState::Online;
    const std::string count = model.online > 0 ? tr("{} online", model.online) : "";
    inside.cut_right(canvas.text(inside, online ? count : tr("Not connected"),
                                 {10, online ? theme::kGood : theme::kDanger, Align::Right}),
                     6);
  }
  const std::string server = server_text(context);
  canvas.text(inside, server,
              fitted(canvas, server, inside.w, {10, theme::kMuted.mixed(theme::kText, 0.4F)}));
}

void moderation_button(DrawContext& context, Gui& gui, Rect rect) {
  if (icon_button(gui, "moderation", rect, tr("Moderation"), Icon::Shield, theme::kGood))
    context.queue(opening(moderation_screen));
}

class TitleScreen : public Screen {
 public:
  explicit TitleScreen(System& system) : demo_(system) {}

  [[nodiscard]] std::string_view name() const override { return "title"; }

  void update(Context& context) override {
    context.reconnect_if_asked();
    if (context.embedded()) return;
    lists_.update(context);
    constexpr Millis kPace = 1000;
    if (context.now < next_step_ || !context.has_focus || context.settings().reduced_motion) return;
    next_step_ = context.now + kPace;
    demo_.step();
    context.redraw_in(0);
  }

  void draw(DrawContext& context, Gui& gui) override {
    Canvas& canvas = gui.canvas;
    if (context.embedded()) return draw_logo(canvas, canvas.area().centred(288, 60));
    fit_to_phone(canvas);
    draw_backdrop(canvas);
    if (canvas.wide()) {
      draw_wide(context, gui);
    } else {
      draw_narrow(context, gui);
    }
    if (!context.in_browser() && pastes_link(gui.gesture())) {
      context.queue(opening(pasted_link_screen, text::trimmed(gui.gesture().text)));
    }
  }

 private:
  /// Of the rows that `draw_menu` cuts, but for the motto.
  static constexpr float kMenuHeight = 292;
  static constexpr float kMottoHeight = 26;

  void draw_wide(DrawContext& context, Gui& gui) const {
    Canvas& canvas = gui.canvas;
    const bool low = canvas.area().h < 440;
    const bool with_demo = canvas.area().w >= (low ? 740.F : 790.F);
    Rect area = canvas.area().inset(16, low ? 10 : 20).centred(with_demo ? 800 : 590, 460);
    draw_motd(context, canvas, area);
    StretchedRows rows(area.cut_left(low ? 296 : 316, 22), kMenuHeight + (low ? 0 : kMottoHeight) + 34);
    draw_menu(context, gui, rows, !low);

    Rect side = with_demo ? area.cut_right(low ? 216 : 236, 22) : area;
    if (with_demo) {
      const Rect field = fit_field(canvas, area.inset(2));
      canvas.outline(field.inset(-canvas.whole(1.5F)), 3, 1.5F, theme::kHover);
      draw_field(canvas, field, demo_.board(), {.ghost = true, .distinct = context.settings().patterns});
    }
    draw_player_plate(context, gui, side.cut_top(low ? 42 : 48, kGap));
    if (context.model().rights.moderator()) moderation_button(context, gui, side.cut_top(30, kGap));
    const Rect live = side.cut_bottom(context.address() ? side.h * 0.32F : 44, kGap);
    draw_lists(context, gui, side, live);
    draw_small_links(context, gui, rows.next(34).inset(0, 3).moved(0, 3));
  }

  void draw_narrow(DrawContext& context, Gui& gui) const {
    Rect area = gui.canvas.area().inset(12, 10).centred(340, context.model().motd.empty() ? 580 : 680);
    draw_motd(context, gui.canvas, area);
    const bool roomy = area.h > 500;
    StretchedRows rows(area, kMenuHeight + (roomy ? kMottoHeight : 0) + 134);
    draw_menu(context, gui, rows, roomy);
    rows.next(0);
    const Rect lists = rows.next(42);
    draw_lists(context, gui, lists.column(0, 2, 7), lists.column(1, 2, 7));
    Rect plate = rows.next(42, 4);
    const Rect moderation = context.model().rights.moderator() ? plate.cut_right(104, 7) : Rect{};
    draw_player_plate(context, gui, plate);
    if (moderation.w > 0) moderation_button(context, gui, moderation);
    draw_small_links(context, gui, rows.next(32));
  }

  static void draw_menu(DrawContext& context, Gui& gui, StretchedRows& rows, bool with_motto) {
    Canvas& canvas = gui.canvas;
    draw_logo(canvas, rows.next(46, 8));
    if (with_motto) {
      canvas.text(rows.next(14, kMottoHeight - 14), tr("Ten columns. Seven pieces. One more game."),
                  {13, theme::kMuted, Align::Centre});
    }
    draw_play_button(context, gui, rows.next(58));
    const Rect alone = rows.next(38, 8);
    if (icon_button(gui, "modes", alone.column(0, 2, 7), tr("Modes"), Icon::Modes, theme::kBot))
      context.queue(opening(modes_screen));
    if (icon_button(gui, "practice", alone.column(1, 2, 7), tr("Practice"), Icon::Target, theme::kBot))
      context.queue(opening(practice_screen));

    Rect heading = rows.next(18, 3);
    heading.cut_left(
        canvas.text(heading, tr("Play together"), {.size = 12, .colour = theme::kTogether, .bold = true}),
        kGap);
    canvas.fill(canvas.aligned(heading.centred(heading.w, canvas.whole(1))), theme::kTogether.faded(0.3F));
    const Rect first = rows.next(54);
    draw_ways_together(context, gui, first, rows.next(38));
  }

  void draw_lists(DrawContext& context, Gui& gui, Rect top, Rect live) const {
    if (tinted_row(gui, "leaderboard", top, kListFace)) {
      // Another server may lack the mode, and has not said so yet.
      const bool certain = !context.address() || context.model().welcome;
      context.queue(opening(leaderboard_screen, certain ? mode_to_play(context)->id : rules::ModeId{}));
    }
    lists_.draw_top(context, gui.canvas, top);
    if (tinted_row(gui, "watch", live, kListFace)) context.queue(opening(watch_list_screen));
    TitleLists::draw_live(context, gui.canvas, live);
  }

  DemoGame demo_;
  TitleLists lists_;
  Millis next_step_ = 0;
};

}  // namespace

ScreenPtr title_screen(System& system) {
  return std::make_unique<TitleScreen>(system);
}

}  // namespace tenwide::ui
