#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "client/ui/screens/game_input.hpp"
#include "client/ui/screens/hint.hpp"
#include "client/ui/screens/late_key_filter.hpp"
#include "client/ui/screens/own_game_view.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/scene_view.hpp"
#include "client/ui/screens/screens.hpp"
#include "client/ui/screens/shown_link.hpp"
#include "client/ui/screens/solo_result.hpp"

namespace tenwide::ui {
namespace {

std::string lost_end_words() {
  return tr("The server stopped before it had saved this game, so it goes on from a little earlier.");
}

/// They are not true of another game.
void withdraw_lost_end_words(Context& context) {
  if (context.toast_text == lost_end_words()) context.toast_until = context.now;
}

class SoloScreen : public Screen {
 public:
  explicit SoloScreen(const rules::SharedRuleset& ruleset) : ruleset_(ruleset) {}

  [[nodiscard]] std::string_view name() const override { return "solo"; }
  [[nodiscard]] bool needs_server() const override { return true; }
  [[nodiscard]] bool playing() const override { return game_input_.active(); }
  [[nodiscard]] std::optional<LaunchOptions> link(const DrawContext& context) const override {
    return link_to_mode(context.model(), *ruleset_);
  }

  bool take(Context& context, const InputEvent& event) override {
    const GameInput::InputResult taken = game_input_.take(context, event);
    if (taken.command == client::Command::Pause) toggle_menu(context);
    if (taken.command == client::Command::Restart) restart(context, card_ == Card::Restart);
    if (taken.command == client::Command::Hint) want_hint(context);
    return taken.used;
  }

  void update(Context& context) override {
    const client::Model& model = context.model();
    if (model.activity != client::Activity::Solo) {
      if (const auto& saving = model.missed_saving) {
        std::string message = tr("The game ended while you were away.") + "\n" + explain(saving);
        if (saving->rank() > 0) message += "  ·  " + rank_text(*saving);
        context.notify(tr("Game over"), message + "\n" + explain(saving->flag()));
      }
      context.pop();
      return;
    }
    follow_game(context);
    game_input_.update(context, context.session(), !over_ && card_ == Card::None);
    game_input_.count_down(context.session().starts_in() > 0 ? &ruleset_ : nullptr);
    follow_hint(context);
    best_.update(context);
    if (card_ == Card::Result) result_.update(context, best_);
    scene_view_.update(context, scene_of(context.session(), ruleset_));
  }

  void leave(Context& context) override {
    withdraw_lost_end_words(context);
    if (context.server.session() != nullptr) context.session().leave();
  }

  void draw(DrawContext& context, Gui& gui) override {
    gui.set_inert(card_ != Card::None);
    gui.set_pointer_only(!over_ || result_at_);
    draw_game(context, gui);
    switch (card_) {
      case Card::Menu: draw_menu(context, gui); break;
      case Card::Restart: draw_restart(context, gui); break;
      case Card::Hint: draw_hint_question(context, gui); break;
      case Card::Result: draw_result(context, gui); break;
      case Card::None: break;
    }
  }

 private:
  /// What is shown over the field.
  enum class Card { None, Menu, Restart, Hint, Result };

  /// The field's last effect is seen before the result.
  static constexpr Millis kResultDelay = 450;

  void show(Context& context, Card card) {
    card_ = card;
    result_at_.reset();
    focus = {};
    if (card != Card::None) context.session().pause_if_allowed();
    context.redraw_in(0);
  }

  void follow_game(Context& context) {
    const client::Model& model = context.model();
    if (model.table && model.table->lost_ends > lost_ends_ && std::exchange(over_, false)) {
      show(context, Card::None);
      result_ = {};
      context.toast(lost_end_words());
    }
    if (model.table && model.table->result && !std::exchange(over_, true)) {
      show(context, Card::None);
      lost_ends_ = model.table->lost_ends;
      result_at_ = context.now + kResultDelay;
      game_input_.ignore_fingers(context, kResultDelay + LateKeyFilter::kPlayPause);
    }
    if (result_at_ && context.now >= *result_at_) show(context, Card::Result);

    // Behind a proxy that still acknowledges, the server sees no silence, and so has to be asked to pause.
    if (context.session().cut_off()) context.session().pause_if_allowed();
    const bool paused = !over_ && context.session().paused();
    const bool online = model.link.state == client::LinkState::Online;
    if (!paused || !context.has_focus || !online || context.session().stays_paused()) resuming_ = false;
    if (paused && !resuming_ && card_ == Card::None) show(context, Card::Menu);
  }

  void close_card(Context& context) {
    show(context, Card::None);
    // The field is back a round trip later.
    resuming_ = context.session().paused();
    if (resuming_) context.session().pause(false);
  }

  void show_result(Context& context) { show(context, Card::Result); }

  void toggle_menu(Context& context) {
    if (card_ == Card::None) {
      show(context, result_at_ ? Card::Result : Card::Menu);
    } else {
      close_card(context);
    }
  }

  void restart(Context& context, bool confirmed) {
    const rules::Board* board = context.session().own_board();
    if (!confirmed && !over_ && board != nullptr && board->lines > 0) {
      show(context, Card::Restart);
      return;
    }
    withdraw_lost_end_words(context);
    context.session().play(ruleset_->id);
    game_input_.count_down(nullptr);
    show(context, Card::None);
    over_ = hint_wanted_ = false;
    hint_ = {};
    result_ = {};
  }

  void want_hint(Context& context) {
    const rules::Board* board = context.session().board_at(context.now);
    if (board == nullptr || !board->falling) return;
    offer_hint(context);
  }

  void offer_hint(Context& context) {
    const bool ranked = !context.model().table->practice && ruleset_->ranking != rules::Ranking::Rating;
    if (ranked) {
      show(context, Card::Hint);
    } else {
      accept_hint(context);
    }
  }

  void hint_from_menu(Context& context) {
    if (context.model().table) offer_hint(context);
    if (card_ == Card::Menu) close_card(context);
  }

  void accept_hint(Context& context) {
    context.session().mark_practice();
    hint_wanted_ = true;
  }

  /// A hint that was asked for on a card waits for the field to be back.
  void follow_hint(Context& context) {
    const rules::Board* board = hint_wanted_ ? context.session().board_at(context.now) : nullptr;
    if (board != nullptr && board->falling) {
      hint_.request(context.services.hints, *board);
      hint_wanted_ = false;
    }
    if (hint_.arrived()) context.redraw_in(0);
  }

  void queue(DrawContext& context, void (SoloScreen::*act)(Context&)) {
    context.queue([this, act](Context& next) { (this->*act)(next); });
  }

  void queue_restart(DrawContext& context, bool confirmed) {
    context.queue([this, confirmed](Context& next) { restart(next, confirmed); });
  }

  void draw_game(DrawContext& context, Gui& gui) {
    Canvas& canvas = gui.canvas;
    Scene scene = scene_of(context.session(), ruleset_);
    SeatView& seat = scene.seats.front();
    seat.figures.pace = best_.pace();
    const auto move = seat.board != nullptr && !seat.paused ? hint_.for_board(*seat.board) : std::nullopt;
    if (move) scene.hint = move->placement;
    scene.hold_first = move && move->hold && !seat.board->hold_used;
    draw_backdrop(canvas);

    bool menu = false;
    const bool swipes = !context.touch_screen() || context.plays_by(client::TouchScheme::Swipes);
    if (ruleset_->classic_panel && swipes) {
      ClassicPanel panel = scene_view_.draw_classic(context, canvas, scene);
      game_input_.place_swipes(panel.field);
      menu = button(gui, "menu", panel.column.cut_top(canvas.finger_sized(24)), tr("Menu"), {.size = 11});
      if (draw_panel_buttons(context, gui, panel.column, scene, "restart", tr("Restart")))
        queue_restart(context, false);
      draw_panel_margins(context, canvas, panel.whole, scene);
    } else {
      menu = draw_own_game(context, gui, {scene, scene_view_, game_input_, title_of(*ruleset_), tr("Menu")});
    }
    draw_cut_off(context, canvas, game_input_.field());
    if (menu || gui.take(Gesture::Kind::Back)) queue(context, &SoloScreen::toggle_menu);
  }

  [[nodiscard]] bool clock_runs(const DrawContext& context) const {
    return !over_ && !context.session().paused();
  }

  /// The menu's heading, and the warning under it.
  [[nodiscard]] std::pair<std::string, std::string> menu_words(const DrawContext& context) const {
    if (over_) return {tr("Menu"), ""};
    if (clock_runs(context)) return {tr("Menu"), tr("The game's clock does not stop.")};
    const client::Model& model = context.model();
    const bool reachable = model.link.state == client::LinkState::Online && !model.link.stalled;
    if (reachable || model.link.server_stopped || model.table->seats.front().paused)
      return {tr("Paused"), ""};
    return {tr("No connection"), tr("The game pauses once the server notices.")};
  }

  void draw_menu(DrawContext& context, Gui& gui) {
    const float width = context.touch_screen() ? 280 : 220;
    const auto [heading, warning] = menu_words(context);
    const float warning_height = warning.empty() ? 0 : gui.canvas.height_of(warning, width - 32, 11) + 8;
    // A touch screen has no key for a hint, and its taller buttons go two to a row.
    const bool touch = context.touch_screen();
    const float height = gui.canvas.finger_sized(30);
    const float rows = touch ? 5 : 6;
    Rect inside = dialog(gui, gui.canvas.area(), heading, rows * (height + 6) - 6 + warning_height, width);
    gui.canvas.paragraph(inside.cut_top(warning_height), warning, {11, theme::kDanger, Align::Centre});
    const auto line = [&] { return inside.cut_top(height, 6); };
    const auto pair = [&] {
      const Rect first = line();
      return touch ? std::pair(first.column(0, 2, 6), first.column(1, 2, 6)) : std::pair(first, line());
    };
    const bool back = gui.take(Gesture::Kind::Back);
    if (button(gui, "resume", line(), over_ ? tr("Result") : tr("Continue"), {.primary = true}) ||
        (back && !over_))
      queue(context, over_ ? &SoloScreen::show_result : &SoloScreen::close_card);
    const auto [restart, second] = pair();
    if (button(gui, "restart", restart, tr("Restart"))) queue_restart(context, false);
    if (touch && button(gui, "hint", second, tr("Hint"), {.enabled = !over_}))
      queue(context, &SoloScreen::hint_from_menu);
    if (button(gui, "leaderboard", touch ? line() : second, tr("Leaderboard")))
      context.queue(opening(leaderboard_screen, ruleset_->id));
    const auto [settings, about] = pair();
    if (button(gui, "settings", settings, tr("Settings"))) context.queue(opening(settings_screen));
    if (button(gui, "about", about, tr("About"))) context.queue(opening(about_screen));
    if (button(gui, "leave", line(), over_ ? tr("Title screen") : tr("End game and leave")) ||
        (back && over_)) {
      context.queue(over_ ? &Context::go_to_title : &Context::pop);
    }
  }

  [[nodiscard]] std::string with_clock_warning(const DrawContext& context, const std::string& message) const {
    return clock_runs(context) ? message + "\n" + tr("The game's clock does not stop.") : message;
  }

  void draw_restart(DrawContext& context, Gui& gui) {
    const rules::Board* board = context.session().own_board();
    const std::string outcome =
        board == nullptr ? "" : outcome_if_ended(*board, context.model().table->practice);
    const int answer =
        ask(gui, tr("Restart?"), with_clock_warning(context, outcome), {tr("Restart"), tr("Keep playing")});
    if (answer == 0) queue_restart(context, true);
    if (answer == 1) queue(context, &SoloScreen::close_card);
  }

  void draw_hint_question(DrawContext& context, Gui& gui) {
    const int answer =
        ask(gui, tr("Show a hint?"),
            with_clock_warning(context, tr("A game with hints is practice, and is not ranked.")),
            {tr("Keep playing"), tr("Show the hint")}, 0);
    if (answer == 1) queue(context, &SoloScreen::accept_hint);
    if (answer >= 0) queue(context, &SoloScreen::close_card);
  }

  void draw_result(DrawContext& context, Gui& gui) {
    const SoloResult::NextStep choice = result_.draw(context, gui);
    if (choice == SoloResult::NextStep::Again) queue_restart(context, true);
    if (choice != SoloResult::NextStep::Back) return;
    // Only the classic panel has buttons beside its field to go back to.
    if (context.touch_screen() || !ruleset_->classic_panel) return context.queue(&Context::pop);
    queue(context, &SoloScreen::close_card);
  }

  rules::SharedRuleset ruleset_;
  GameInput game_input_;
  SceneView scene_view_;
  PersonalBest best_;
  SoloResult result_;
  int lost_ends_ = 0;  // Of the game, when it last ended.
  Hint hint_;
  bool hint_wanted_ = false;
  Card card_ = Card::None;
  bool resuming_ = false;
  bool over_ = false;
  std::optional<Millis> result_at_;  // When the result's card is due.
};

}  // namespace

ScreenPtr solo_screen(const rules::SharedRuleset& ruleset) {
  return std::make_unique<SoloScreen>(ruleset);
}

}  // namespace tenwide::ui
