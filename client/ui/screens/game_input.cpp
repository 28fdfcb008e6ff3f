#include "client/ui/screens/game_input.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/swipe.hpp"
#include "client/ui/screens/menu_keys.hpp"

namespace tenwide::ui {

void GameInput::update(Context& context, client::Controllable& game, bool active) {
  if (!handling_) {
    game_ = &game;
    handling_.emplace(game, context.settings().bindings, context.settings().timing, context.now);
    touch_.emplace(game, *handling_, context.settings().touch);
  }
  if (active != active_) context.redraw_in(0);
  if (active_ && !active) {
    handling_->release_all(context.now);
    touch_->let_go(context.now);
    stroke_from_.reset();
  }
  if (active && !active_) handling_->adopt(context.keys_down, context.now);
  active_ = active;
  handling_->advance_to(context.now);
  if (active) touch_->update(context.now);
}

void GameInput::place(const Gui& gui, Rect field, std::vector<TouchButton> buttons) {
  // The piece follows the finger, unless its cells are too small for a thumb to count.
  const float least_column = gui.canvas.wide() ? 32 : 24;
  surface_ = {.field = field,
              .middle = gui.canvas.area().centre().x,
              .column = std::max(field.w / rules::kWidth, least_column),
              .buttons = std::move(buttons)};
  for (const Gui::PlacedWidget& widget : gui.widgets()) surface_.widgets.push_back(widget.rect);
}

void GameInput::ignore_fingers(Context& context, Millis duration) {
  if (active_) touch_->ignore_until(context.now + duration);
}

GameInput::InputResult GameInput::press(Context& context, const InputEvent& event) {
  const client::Key key = event.meant_key();
  const auto command = context.settings().bindings.command_of(event.key);
  const bool escape = key == client::Key::Escape;
  if (active_ && escape && !command) return {true, client::Command::Pause};
  if (active_) return {true, handling_->press(event.key, context.now)};
  if (!command || escape || MenuKeys::navigates(key)) return {};
  if (command == client::Command::Pause || command == client::Command::Restart) return {true, command};
  return {key == client::Key::Space};
}

void GameInput::stroke(Context& context, Vec to) {
  const std::optional<Vec> from = std::exchange(stroke_from_, std::nullopt);
  const rules::Board* opening = handling_->countdown_board();
  const rules::Board* board = opening != nullptr ? opening : game_->board_at(context.now);
  const auto action = from && board != nullptr ? action_of_stroke(*from, to, field(), *board) : std::nullopt;
  if (!action) return;
  if (opening != nullptr) return act_once(*action, context.now);
  game_->act(*action, context.now, rules::Keying::Press);
}

GameInput::InputResult GameInput::take(Context& context, const InputEvent& event) {
  if (!handling_) return {};
  if (event.finger != 0) return {touch_->take(event, surface_, active_, context.now)};
  switch (event.kind) {
    case InputEvent::Kind::KeyDown: return press(context, event);
    case InputEvent::Kind::KeyUp: handling_->release(event.key, context.now); break;
    case InputEvent::Kind::FocusLost:
      touch_->let_go(context.now);
      handling_->lose_focus(context.now);
      break;
    case InputEvent::Kind::GamepadGone: handling_->unplug_gamepad(context.now); break;
    case InputEvent::Kind::Text: return {active_};
    case InputEvent::Kind::PointerDown:
      if (active_ && field().contains(event.at)) stroke_from_ = event.at;
      break;
    case InputEvent::Kind::PointerUp: stroke(context, event.at); break;
    case InputEvent::Kind::PointerCancel: stroke_from_.reset(); break;
    default: break;
  }
  return {};
}

}  // namespace tenwide::ui
