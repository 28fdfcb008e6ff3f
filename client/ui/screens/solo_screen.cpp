#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/hint.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/stage.hpp"
#include "client/ui/screens/steering.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {
namespace {

/// What a finished game is ranked by, and its name.
std::pair<std::string, std::string> headline_of(const rules::Board& board) {
  if (board.mode == rules::Mode::Sprint && board.ending == rules::Ending::Goal) {
    return {text::duration_text(board.time), tr("Time")};
  }
  if (board.mode == rules::Mode::Marathon) return {grouped(board.score), tr("Score")};
  return {grouped(board.lines), tr("Lines cleared")};
}

std::string rank_text(const client::Table& table) {
  if (table.practice) return tr("Practice is not ranked");
  if (!table.saving || table.saving->state() == pb::Saving::NOT_YET) return "";
  return table.saving->rank() > 0 ? tr("Rank {}", table.saving->rank()) : tr("Not ranked");
}

class SoloScreen : public Screen {
 public:
  explicit SoloScreen(rules::Mode mode) : mode_(mode) {}

  [[nodiscard]] std::string_view name() const override { return "solo"; }
  [[nodiscard]] bool needs_link() const override { return true; }
  [[nodiscard]] bool steering() const override { return steering_.active(); }

  bool take(Context& context, const Event& event) override {
    steer(context);
    const Steering::Taken taken = steering_.take(context, event);
    if (taken.command == client::Command::Pause) toggle_menu(context);
    if (taken.command == client::Command::Restart) restart(context, asking_);
    if (taken.command == client::Command::Hint) ask_for_hint(context);
    return taken.used;
  }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (model.activity != client::Activity::Solo) {
      if (model.missed_saving)
        context.notify(tr("The game ended while you were away"), explain(model.missed_saving));
      context.pop();
      return;
    }
    if (model.table && model.table->result && !over_at_) {
      over_at_ = context.now;
      menu_ = asking_ = false;
    }
    if (hint_.arrived()) context.redraw_in(0);
    steer(context);
  }

  void leave(Context& context) override {
    if (context.link.started() != nullptr) context.session().leave();
  }

  void draw(Context& context, Gui& gui) override {
    const Dialog shown = dialog_of(context);
    gui.set_inert(shown != Dialog::None);
    gui.set_pointer_only(!dismissed_);
    const Rect field = draw_game(context, gui);
    switch (shown) {
      case Dialog::Menu: draw_menu(context, gui); break;
      case Dialog::Restart: draw_restart(context, gui); break;
      case Dialog::Over: draw_over(context, gui, field); break;
      case Dialog::None: break;
    }
  }

 private:
  enum class Dialog { None, Menu, Restart, Over };

  /// The field's last effect is seen first, and keys still meant for the game die down.
  static constexpr Millis kOverDelay = 450;

  Dialog dialog_of(Context& context) const {
    if (asking_) return Dialog::Restart;
    if (menu_ || (!over_at_ && !resuming_ && context.session().paused())) return Dialog::Menu;
    if (!over_at_ || dismissed_) return Dialog::None;
    if (context.now >= *over_at_ + kOverDelay) return Dialog::Over;
    context.redraw_in(*over_at_ + kOverDelay - context.now);
    return Dialog::None;
  }

  void steer(Context& context) {
    const client::LinkStatus& link = context.model().link;
    if (!context.session().paused() || !context.has_focus || link.state != client::LinkState::Online)
      resuming_ = false;
    steering_.update(context, context.session(), !over_at_ && dialog_of(context) == Dialog::None);
  }

  void toggle_menu(Context& context) {
    client::Session& session = context.session();
    const Dialog shown = dialog_of(context);
    focus = {};
    if (shown == Dialog::Over) {
      dismissed_ = true;
    } else if (shown == Dialog::None) {
      menu_ = true;
      session.look_away();
    } else {
      menu_ = asking_ = false;
      // The field is back a round trip later.
      resuming_ = session.paused();
      if (resuming_) session.pause(false);
    }
  }

  void restart(Context& context, bool confirmed) {
    client::Session& session = context.session();
    const rules::Board* board = session.own_board();
    focus = {};
    if (!confirmed && !over_at_ && board != nullptr && board->lines > 0) {
      asking_ = true;
      session.look_away();
      return;
    }
    session.play(mode_);
    menu_ = asking_ = dismissed_ = false;
    over_at_.reset();
    hint_ = {};
  }

  void ask_for_hint(Context& context) {
    const rules::Board* board = context.session().board_at(context.now);
    if (board == nullptr || !board->falling) return;
    hint_.ask(*board);
    if (!context.model().table->practice) context.session().mark_practice();
  }

  Rect draw_game(Context& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    Scene scene = scene_of(context.session(), mode_);
    const SeatView& seat = scene.seats.front();
    const auto move = seat.board != nullptr && !seat.paused ? hint_.for_board(*seat.board) : std::nullopt;
    if (move) scene.hint = move->placement;
    draw_backdrop(canvas);

    bool menu = false;
    if (mode_ == rules::Mode::Classic) {
      ClassicPanel panel = stage_.draw_classic(context, canvas, scene);
      steering_.field = panel.field;
      menu = button(gui, "menu", panel.column.cut_top(24), tr("Menu"), {.size = 11});
      if (draw_panel_buttons(context, gui, panel.column, "restart", tr("Restart"))) restart(context, false);
      draw_panel_margins(context, canvas, panel.whole, seat);
    } else {
      Rect room = canvas.area();
      menu = draw_status_bar(context, gui, room, title_of(mode_), tr("Menu"));
      steering_.field = stage_.draw(context, gui, room.inset(2, 0), scene);
      if (move && move->hold && !seat.board->hold_used)
        draw_banner(canvas, steering_.field, tr("Hold first"));
    }
    if (menu) toggle_menu(context);
    return steering_.field;
  }

  void draw_menu(Context& context, Gui& gui) {
    const bool running = !over_at_ && !context.session().paused();
    Rect inside = dialog(gui, gui.canvas.area(), over_at_ || running ? tr("Menu") : tr("Paused"),
                         running ? 234.F : 210.F, 220);
    if (running)
      gui.canvas.text(inside.cut_top(18, 6), tr("Its clock does not stop."),
                      {11, theme::kDanger, Align::Centre});
    const auto item = [&](std::string_view key, const std::string& label, bool primary = false) {
      return button(gui, key, inside.cut_top(30, 6), label, {.primary = primary});
    };
    if (item("resume", tr("Continue"), true) || gui.take(Gesture::Kind::Back)) toggle_menu(context);
    if (item("restart", tr("Restart"))) restart(context, false);
    if (item("leaderboard", tr("Leaderboard"))) context.push(leaderboard_screen(mode_));
    if (item("settings", tr("Settings"))) context.push(settings_screen());
    if (item("about", tr("About"))) context.push(about_screen());
    if (item("leave", over_at_ ? tr("Title screen") : tr("End game and leave"))) context.pop();
  }

  void draw_restart(Context& context, Gui& gui) {
    const int answer = ask(gui, tr("Restart?"), tr("This game will be counted as it stands."),
                           {tr("Restart"), tr("Keep playing")});
    if (answer == 0) restart(context, true);
    if (answer == 1) toggle_menu(context);
  }

  void draw_over(Context& context, Gui& gui, Rect field) {
    const auto& table = context.model().table;
    const rules::Board* board = context.session().own_board();
    if (!table || board == nullptr) return;
    Canvas& canvas = gui.canvas;
    const Rect over = canvas.wide() ? field.inset(-30, 0) : canvas.area();
    Rect inside =
        dialog(gui, over, board->ending == rules::Ending::Goal ? tr("Finished!") : tr("Game over"), 186, 232);
    const auto [figure, label] = headline_of(*board);
    canvas.text(inside.cut_top(46), figure, {40, theme::kAccent, Align::Centre, true});
    canvas.text(inside.cut_top(16, 6), label, {12, theme::kMuted, Align::Centre});
    canvas.text(inside.cut_top(18, 4),
                mode_ == rules::Mode::Classic
                    ? clock_text(board->time)
                    : tr("Lines: {}  ·  Pieces/s: {}", board->lines, speed_text(board->locks, board->time)),
                {12, theme::kText, Align::Centre});
    canvas.text(inside.cut_top(24), rank_text(*table), {16, theme::kText, Align::Centre, true});
    const bool saved = table->saving && table->saving->state() == pb::Saving::SAVED;
    canvas.paragraph(inside.cut_top(34), explain(table->saving),
                     {12, saved ? theme::kGood : theme::kMuted, Align::Centre});
    const Rect foot = inside.cut_bottom(kButtonHeight);
    if (button(gui, "back", foot.column(0, 2, kGap), tr("Back"), {.preferred = true}) ||
        gui.take(Gesture::Kind::Back)) {
      dismissed_ = true;
    }
    if (button(gui, "again", foot.column(1, 2, kGap), tr("Restart"), {.primary = true}))
      restart(context, true);
  }

  rules::Mode mode_;
  Steering steering_;
  Stage stage_;
  Hint hint_;
  bool menu_ = false;
  bool asking_ = false;
  bool resuming_ = false;
  bool dismissed_ = false;
  std::optional<Millis> over_at_;
};

}  // namespace

ScreenPtr solo_screen(rules::Mode mode) {
  return std::make_unique<SoloScreen>(mode);
}

}  // namespace tenwide::ui
