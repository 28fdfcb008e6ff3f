#include <algorithm>
#include <array>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/hint.hpp"
#include "client/ui/screens/local_play.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/practice_screens.hpp"
#include "client/ui/screens/screens.hpp"

namespace tenwide::ui {
namespace {

using KeyPair = std::array<client::Key, 2>;

constexpr KeyPair kUndoKeys{client::Key::Q, client::Key::Backspace};
constexpr KeyPair kRedoKeys{client::Key::E, client::Key::Enter};

/// A key that the player has bound keeps that meaning.
std::string label_of_free_key(const DrawContext& context, const KeyPair& keys) {
  for (const client::Key key : keys) {
    if (!context.settings().bindings.command_of(key)) return context.label_of(key);
  }
  return "";
}

std::string gravity_text(int gravity) {
  return gravity == 0 ? tr("Off") : tr("Level {}", gravity);
}

std::string garbage_text(int rows) {
  return rows == 0 ? tr("Off") : tr_plural("{} row a minute", "{} rows a minute", rows);
}

class FreePlayScreen : public Screen {
 public:
  /// A game that is not `dealt_afresh` restarts from the position that it was given.
  FreePlayScreen(std::shared_ptr<client::PracticeGame> game, bool dealt_afresh,
                 std::optional<bot::Move> suggestion)
      : game_(std::move(game)), dealt_afresh_(dealt_afresh), suggestion_(std::move(suggestion)) {}

  [[nodiscard]] std::string_view name() const override { return "free_play"; }
  [[nodiscard]] bool playing() const override { return !options_open_; }

  bool take(Context& context, const InputEvent& event) override {
    const bool down = event.kind == InputEvent::Kind::KeyDown;
    if (down && !options_open_ && !context.settings().bindings.command_of(event.key)) {
      if (std::ranges::count(kUndoKeys, event.key) > 0) undo(context);
      if (std::ranges::count(kRedoKeys, event.key) > 0) redo(context);
    }
    const GameInput::InputResult taken = play_.take(context, event);
    if (taken.command == client::Command::Pause) {
      event.meant_key() == client::Key::Escape ? context.pop() : toggle_options(context);
    }
    if (taken.command == client::Command::Restart) restart(context);
    if (taken.command == client::Command::Hint) toggle_hint(context);
    return taken.used;
  }

  void update(Context& context) override {
    play_.update(context, *game_, game_->board(), !options_open_);
    if (hint_.arrived()) context.redraw_in(0);
    if (suggestion_ && placed() == 1 && !matched_) {
      const rules::Board& board = game_->board();
      const rules::RotationSystem& rotation = board.ruleset->rotation();
      matched_ = std::ranges::is_permutation(rotation.cells(board.last_lock->placement),
                                             rotation.cells(suggestion_->placement));
      if (*matched_) context.play(Cue::Win);
    }
  }

  void leave(Context& /*context*/) override { game_->pause_if_allowed(); }

  void draw(DrawContext& context, Gui& gui) override {
    const rules::Board& board = game_->board();
    Scene scene = local_scene(board);
    if (const auto move = shown_move()) {
      scene.hint = move->placement;
      scene.hold_first = move->hold && !board.hold_used;
    }
    gui.set_inert(options_open_);
    const GameTools tools{gui.canvas.finger_sized(28), [&](Rect area) { draw_tools(context, gui, area); }};
    if (play_.draw(context, gui, scene, tr("Practice is not ranked"), tr("Back"), tools))
      context.queue(&Context::pop);
    draw_news(gui.canvas);
    if (options_open_) draw_options(context, gui);
  }

 private:
  [[nodiscard]] int placed() const { return game_->board().locks - game_->first_board().locks; }
  [[nodiscard]] bool at_suggestion() const { return suggestion_ && placed() == 0; }

  [[nodiscard]] std::optional<bot::Move> shown_move() const {
    const rules::Board& board = game_->board();
    if (!at_suggestion()) return hint_.for_board(board);
    const bool still_possible = suggestion_->hold || board.hold_used == game_->first_board().hold_used;
    return suggestion_shown_ && still_possible ? suggestion_ : std::nullopt;
  }

  void after_jump(Context& context) {
    play_.forget();
    hint_ = {};
    if (placed() == 0) matched_.reset();
    context.redraw_in(0);
  }

  void undo(Context& context) {
    game_->undo();
    after_jump(context);
  }

  void redo(Context& context) {
    game_->redo();
    after_jump(context);
  }

  void restart(Context& context) {
    if (dealt_afresh_) {
      game_->restart({game_->first_board().ruleset, context.services.system.random_seed()});
    } else {
      game_->restart();
    }
    options_open_ = false;
    after_jump(context);
  }

  void toggle_hint(Context& context) {
    if (at_suggestion()) {
      suggestion_shown_ = !suggestion_shown_;
    } else if (game_->board().falling) {
      hint_.request(context.services.hints, game_->board());
    }
  }

  void toggle_options(Context& /*context*/) {
    options_open_ = !options_open_;
    focus = {};
    game_->pause_if_allowed();
  }

  void queue(DrawContext& context, void (FreePlayScreen::*act)(Context&)) {
    context.queue([this, act](Context& next) { (this->*act)(next); });
  }

  void draw_tools(DrawContext& context, Gui& gui, Rect area) {
    using client::Command;
    Canvas& canvas = gui.canvas;
    const bool column = canvas.wide();
    const float zoom = canvas.touch() ? compact_zoom(canvas) : 1;
    if (column && !canvas.touch()) draw_summary(canvas, area);
    const Rect strip = area;
    int count = 0;
    const auto tool = [&](WidgetKey key, const std::string& label, const std::string& key_label, bool enabled,
                          void (FreePlayScreen::*act)(Context&)) {
      Rect rect = column ? area.cut_top(canvas.touch() ? 50 : 32, 6) : strip.column(count++, 5, 4);
      if (column && !canvas.touch()) draw_key_cap(canvas, rect.cut_right(40, 6).inset(0, 4), key_label);
      if (button(gui, key, rect, label, {.enabled = enabled, .size = 12 * zoom})) queue(context, act);
    };
    tool("undo", tr("Undo"), label_of_free_key(context, kUndoKeys), game_->can_undo(), &FreePlayScreen::undo);
    tool("redo", tr("Redo"), label_of_free_key(context, kRedoKeys), game_->can_redo(), &FreePlayScreen::redo);
    tool("hint", at_suggestion() ? tr("Show move") : tr("Hint"), first_key_label(context, Command::Hint),
         !game_->board().over(), &FreePlayScreen::toggle_hint);
    tool("restart", tr("Restart"), first_key_label(context, Command::Restart), true,
         &FreePlayScreen::restart);
    tool("options", tr("Options"), first_key_label(context, Command::Pause), true,
         &FreePlayScreen::toggle_options);
  }

  void draw_summary(Canvas& canvas, Rect& area) const {
    canvas.text(area.cut_top(30, 4), suggestion_ ? tr("Find a better move") : tr("Free play"),
                {20, theme::kText, Align::Left, true, TextRole::Heading});
    const auto line = [&](const std::string& label, const std::string& value) {
      Rect rect = area.cut_top(20);
      rect.cut_left(canvas.text(rect, label, {12, theme::kMuted}), kGap);
      canvas.text(rect, value, {12, theme::kAccent, Align::Right});
    };
    line(tr("Gravity"), gravity_text(game_->options().gravity));
    line(tr("Garbage"), garbage_text(game_->options().garbage));
    area.cut_top(12);
  }

  void draw_news(Canvas& canvas) const {
    const Rect field = play_.field();
    if (game_->board().over()) {
      draw_field_note(canvas, field, tr("No room is left. Undo, or restart."), theme::kDanger);
    } else if (matched_ && placed() == 1) {
      draw_field_note(canvas, field,
                      *matched_ ? tr("Yes! That is the suggested move.")
                                : tr("That is not the suggested move. Undo to try again."),
                      *matched_ ? theme::kGood : theme::kText);
    } else if (suggestion_ && game_->waiting() && !canvas.wide()) {
      draw_field_note(canvas, field, tr("Find a better move"), theme::kText);
    } else if (game_->waiting() && game_->options() != client::PracticeOptions{}) {
      draw_field_note(canvas, field, tr("Move to begin"), theme::kMuted);
    }
  }

  void draw_options(DrawContext& context, Gui& gui) {
    const float height = gui.canvas.finger_sized(kButtonHeight);
    Rect inside = dialog(gui, gui.canvas.area(), tr("Options"), 2 * (kSliderHeight + kGap) + 4 + height);
    client::PracticeOptions options = game_->options();
    slider(gui, "gravity", inside.cut_top(kSliderHeight, kGap), tr("Gravity"), gravity_text(options.gravity),
           {0, rules::kHighestLevel, 1}, options.gravity);
    slider(gui, "garbage", inside.cut_top(kSliderHeight, kGap), tr("Garbage"), garbage_text(options.garbage),
           {0, client::PracticeOptions::kMostGarbage, 5}, options.garbage);
    if (options != game_->options())
      context.queue([this, options](Context&) { game_->set_options(options); });
    const Rect foot = inside.cut_bottom(height);
    // A gamepad has no other way out.
    if (button(gui, "leave", foot.column(0, 2, kGap), tr("Leave"))) context.queue(&Context::pop);
    if (button(gui, "resume", foot.column(1, 2, kGap), tr("Continue"), {.primary = true}) ||
        gui.take(Gesture::Kind::Back)) {
      queue(context, &FreePlayScreen::toggle_options);
    }
  }

  std::shared_ptr<client::PracticeGame> game_;
  bool dealt_afresh_;
  std::optional<bot::Move> suggestion_;
  bool suggestion_shown_ = false;
  std::optional<bool> matched_;  // Whether the first piece went where it was suggested.
  LocalPlay play_;
  Hint hint_;
  bool options_open_ = false;
};

}  // namespace

ScreenPtr free_play_screen(std::shared_ptr<client::PracticeGame> game) {
  return std::make_unique<FreePlayScreen>(std::move(game), true, std::nullopt);
}

ScreenPtr practice_screen_from(rules::Game game, std::optional<bot::Move> suggestion) {
  // A position to think about has no gravity. One to play on from keeps its own.
  const client::PracticeOptions options{.gravity = suggestion ? 0 : game.board().level()};
  return std::make_unique<FreePlayScreen>(std::make_shared<client::PracticeGame>(std::move(game), options),
                                          false, std::move(suggestion));
}

}  // namespace tenwide::ui
