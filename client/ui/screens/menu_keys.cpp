#include "client/ui/screens/menu_keys.hpp"

#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr Millis kFirstMenuRepeat = 400;
constexpr Millis kMenuRepeat = 80;

Gesture::Kind plain_meaning(client::Key key) {
  using K = client::Key;
  using enum Gesture::Kind;
  // clang-format off
  switch (key) {
    case K::Up: case K::PadUp: case K::StickUp: return Up;
    case K::Down: case K::PadDown: case K::StickDown: return Down;
    case K::Left: case K::PadLeft: case K::StickLeft: return Left;
    case K::Right: case K::PadRight: case K::StickRight: return Right;
    case K::Enter: case K::KeypadEnter: case K::PadA: return Confirm;
    case K::Escape: case K::PadB: return Back;
    case K::Tab: case K::PadRightBumper: return Next;
    case K::PadLeftBumper: return Previous;
    case K::Space: return Space;
    case K::PageUp: return PageUp;
    case K::PageDown: return PageDown;
    case K::Home: return Home;
    case K::End: return End;
    case K::Backspace: return Backspace;
    case K::Delete: return Delete;
    default: return None;
  }
  // clang-format on
}

Gesture::Kind meaning_with_modifiers(KeyMeaning meaning) {
  using K = client::Key;
  using enum Gesture::Kind;
  const auto [key, shift, ctrl] = meaning;
  if (ctrl && key == K::A) return SelectAll;
  if (ctrl && (key == K::C || key == K::Insert)) return Copy;
  if ((ctrl && key == K::X) || (shift && !ctrl && key == K::Delete)) return Cut;
  if ((ctrl && key == K::V) || (shift && key == K::Insert)) return Paste;
  return shift && key == K::Tab ? Previous : plain_meaning(key);
}

}  // namespace

bool MenuKeys::navigates(client::Key key) {
  using enum Gesture::Kind;
  const Gesture::Kind kind = plain_meaning(key);
  return kind == Up || kind == Down || kind == Left || kind == Right || kind == Confirm || kind == Next;
}

bool MenuKeys::note(const InputEvent& event) {
  switch (event.kind) {
    case InputEvent::Kind::KeyDown: return !down_.insert(event.key).second;
    case InputEvent::Kind::KeyUp: down_.erase(event.key); break;
    case InputEvent::Kind::FocusLost: down_.clear(); break;
    case InputEvent::Kind::GamepadGone: std::erase_if(down_, client::is_gamepad); break;
    default: break;
  }
  if (repeating_ && !down_.contains(*repeating_)) repeating_.reset();
  return false;
}

KeyMeaning MenuKeys::meaning_of(const InputEvent& event) const {
  using enum client::Key;
  return event.meaning.value_or(KeyMeaning{event.key, down_.contains(LeftShift) || down_.contains(RightShift),
                                           down_.contains(LeftCtrl) || down_.contains(RightCtrl)});
}

Gesture MenuKeys::gesture_of(const InputEvent& event, Platform& platform, Millis now) {
  using enum Gesture::Kind;
  switch (event.kind) {
    case InputEvent::Kind::Wheel: return {.kind = Scroll, .notches = event.at.y};
    case InputEvent::Kind::Text:
      if (text::is_invisible(event.character) || meaning_of(event).ctrl) return {};
      return {Type, text::encode({&event.character, 1})};
    case InputEvent::Kind::KeyDown: break;
    default: return {};
  }
  const KeyMeaning meaning = meaning_of(event);
  Gesture gesture{.kind = meaning_with_modifiers(meaning), .select = meaning.shift, .by_word = meaning.ctrl};
  if (gesture.kind == Paste) gesture.text = platform.clipboard();
  const bool chooses = gesture.kind == Confirm || gesture.kind == Back || gesture.kind == Space;
  repeating_ = chooses ? std::nullopt : std::optional(event.key);
  repeat_at_ = now + kFirstMenuRepeat;
  return gesture;
}

std::optional<Gesture> MenuKeys::gamepad_repeat(Millis now) {
  if (!repeating_ || !client::is_gamepad(*repeating_) || now < repeat_at_) return std::nullopt;
  repeat_at_ = now + kMenuRepeat;
  return Gesture{plain_meaning(*repeating_)};
}

InputEvent RemappedKeys::apply(InputEvent event, const client::Bindings& bindings) {
  using enum client::Key;
  if (event.kind == InputEvent::Kind::FocusLost) held_.clear();
  if (event.kind == InputEvent::Kind::KeyUp) {
    if (const auto held = held_.extract(event.key)) event.key = held.mapped();
  }
  if (event.kind != InputEvent::Kind::KeyDown) return event;
  const client::Key meant = event.meant_key();
  const bool stands_in = (meant == Escape || event.key == CapsLock) && !bindings.command_of(event.key);
  const bool gave_way = event.key == Escape && !bindings.command_of(meant);
  const bool remapped = meant != client::Key{} && (stands_in || gave_way);
  // A key that is held stays what it was, whatever the modifiers do meanwhile.
  if (event.meaning) event.key = held_.emplace(event.key, remapped ? meant : event.key).first->second;
  return event;
}

}  // namespace tenwide::ui
