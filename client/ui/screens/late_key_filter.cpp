#include "client/ui/screens/late_key_filter.hpp"

namespace tenwide::ui {

void LateKeyFilter::note_typing(const Target& field, Millis now) {
  field_ = field;
  typing_until_ = now + kTypingPause;
}

void LateKeyFilter::note_used(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::KeyDown) used_ = event.key;
}

bool LateKeyFilter::stops_typing(const InputEvent& event, const Target& target, Millis now) {
  using enum client::Key;
  if (now >= typing_until_) return false;
  const client::Key key = event.kind == InputEvent::Kind::KeyDown ? event.meant_key() : client::Key{};
  const bool sends = key == Enter || key == KeypadEnter;
  const bool leaves = key == Escape || key == Tab || client::is_gamepad(key);
  const bool moves_focus = target == field_ && (key == Up || key == Down);
  typing_until_ = sends || leaves || moves_focus ? 0 : now + kTypingPause;
  return target != field_ && !leaves;
}

bool LateKeyFilter::stops_move(client::Key key, const Target& target, const client::Bindings& bindings,
                               Millis now) {
  const auto command = bindings.command_of(key);
  // Restart and Hint are easily hit by mistake, so their questions are guarded too.
  if (!command || command == client::Command::Pause) playing_until_ = 0;
  if (target.playing || now >= playing_until_ || !client::action_of(*command)) return false;
  note_play(now);
  return true;
}

bool LateKeyFilter::stops(const InputEvent& event, const Target& target, const client::Bindings& bindings,
                          Millis now) {
  switch (event.kind) {
    case InputEvent::Kind::KeyDown:
      used_.reset();
      if (stops_typing(event, target, now) || stops_move(event.key, target, bindings, now)) used_ = event.key;
      return used_.has_value();
    case InputEvent::Kind::Text: return used_ || stops_typing(event, target, now);
    case InputEvent::Kind::KeyUp:
      if (used_ == event.key) used_.reset();
      return false;
    case InputEvent::Kind::FocusLost: used_.reset(); return false;
    case InputEvent::Kind::PointerDown:
    case InputEvent::Kind::PointerUp: note_deliberate_act(); return false;
    default: return false;
  }
}

}  // namespace tenwide::ui
