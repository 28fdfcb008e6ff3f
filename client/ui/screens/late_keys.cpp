#include "client/ui/screens/late_keys.hpp"

namespace tenwide::ui {

void LateKeys::note_typing(const Target& field, Millis now) {
  field_ = field;
  typing_until_ = now + kTypingPause;
}

void LateKeys::note_used(const Event& event) {
  if (event.kind == Event::Kind::KeyDown) used_ = event.key;
}

bool LateKeys::stops_typing(const Event& event, const Target& target, Millis now) {
  using enum client::Key;
  if (now >= typing_until_) return false;
  const client::Key key = event.kind == Event::Kind::KeyDown ? event.meant_key() : client::Key{};
  const bool sends = key == Enter || key == KeypadEnter;
  const bool leaves = key == Escape || key == Tab || client::is_gamepad(key);
  const bool moves_focus = target == field_ && (key == Up || key == Down);
  typing_until_ = sends || leaves || moves_focus ? 0 : now + kTypingPause;
  return target != field_ && !leaves;
}

bool LateKeys::stops_move(client::Key key, const Target& target, const client::Bindings& bindings,
                          Millis now) {
  const auto command = bindings.command_of(key);
  // Restart and Hint are easily hit by mistake, so their questions are guarded too.
  if (!command || command == client::Command::Pause) playing_until_ = 0;
  if (target.steering || now >= playing_until_ || !client::action_of(*command)) return false;
  note_play(now);
  return true;
}

bool LateKeys::stops(const Event& event, const Target& target, const client::Bindings& bindings, Millis now) {
  switch (event.kind) {
    case Event::Kind::KeyDown:
      used_.reset();
      if (stops_typing(event, target, now) || stops_move(event.key, target, bindings, now)) used_ = event.key;
      return used_.has_value();
    case Event::Kind::Text: return used_ || stops_typing(event, target, now);
    case Event::Kind::KeyUp:
      if (used_ == event.key) used_.reset();
      return false;
    case Event::Kind::FocusLost: used_.reset(); return false;
    case Event::Kind::PointerDown:
    case Event::Kind::PointerUp: playing_until_ = typing_until_ = 0; return false;
    default: return false;
  }
}

}  // namespace tenwide::ui
