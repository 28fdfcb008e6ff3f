#include "client/ui/screens/game_input.hpp"

#include "client/ui/paint/swipe.hpp"
#include "client/ui/screens/menu_keys.hpp"

namespace tenwide::ui {

void GameInput::update(Context& context, client::Controllable& game, bool active) {
  if (!handling_) {
    game_ = &game;
    handling_.emplace(game, context.settings().bindings, context.settings().timing, context.now);
  }
  if (active != active_) context.redraw_in(0);
  if (active_ && !active) {
    handling_->release_all(context.now);
    stroke_from_.reset();
  }
  if (active && !active_) handling_->adopt(context.keys_down, context.now);
  active_ = active;
  handling_->advance_to(context.now);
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
  const rules::Board* board = game_->board_at(context.now);
  if (!from || board == nullptr) return;
  if (const auto action = action_of_stroke(*from, to, field, *board)) game_->act(*action, context.now);
}

GameInput::InputResult GameInput::take(Context& context, const InputEvent& event) {
  if (!handling_) return {};
  switch (event.kind) {
    case InputEvent::Kind::KeyDown: return press(context, event);
    case InputEvent::Kind::KeyUp: handling_->release(event.key, context.now); break;
    case InputEvent::Kind::FocusLost: handling_->lose_focus(context.now); break;
    case InputEvent::Kind::GamepadGone: handling_->unplug_gamepad(context.now); break;
    case InputEvent::Kind::Text: return {active_};
    case InputEvent::Kind::PointerDown:
      if (active_ && field.contains(event.at)) stroke_from_ = event.at;
      break;
    case InputEvent::Kind::PointerUp: stroke(context, event.at); break;
    default: break;
  }
  return {};
}

}  // namespace tenwide::ui
