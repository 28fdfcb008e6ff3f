#include "client/ui/screens/menu_keys.hpp"

#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr rules::Millis kFirstMenuRepeat = 400;
constexpr rules::Millis kMenuRepeat = 80;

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

/// Shortcuts go by a key's label. A key with no Latin label goes by its place.
Gesture::Kind meaning_with_ctrl(client::Key key, char32_t legend) {
  using enum Gesture::Kind;
  const std::string label = legend != 0 ? text::encode({&legend, 1}) : client::name_of(key);
  if (label == "A") return SelectAll;
  if (label == "C" || label == "Insert") return Copy;
  if (label == "X") return Cut;
  return label == "V" ? Paste : plain_meaning(key);
}

}  // namespace

bool MenuKeys::navigates(client::Key key) {
  using enum Gesture::Kind;
  const Gesture::Kind kind = plain_meaning(key);
  return kind == Up || kind == Down || kind == Left || kind == Right || kind == Confirm || kind == Next;
}

bool MenuKeys::note(const Event& event) {
  switch (event.kind) {
    case Event::Kind::KeyDown: return !down_.insert(event.key).second;
    case Event::Kind::KeyUp: down_.erase(event.key); break;
    case Event::Kind::FocusLost: down_.clear(); break;
    case Event::Kind::GamepadGone: std::erase_if(down_, client::is_gamepad); break;
    default: break;
  }
  if (repeating_ && !down_.contains(*repeating_)) repeating_.reset();
  return false;
}

bool MenuKeys::down(client::Key left, client::Key right) const {
  return down_.contains(left) || down_.contains(right);
}

Gesture MenuKeys::gesture_of_key(client::Key key, Desktop& desktop) const {
  using enum client::Key;
  Gesture gesture{.select = down(LeftShift, RightShift), .by_word = down(LeftCtrl, RightCtrl)};
  gesture.kind = gesture.by_word ? meaning_with_ctrl(key, desktop.legend_of(key)) : plain_meaning(key);
  if (gesture.select && key == Tab) gesture.kind = Gesture::Kind::Previous;
  if (gesture.select && key == Insert) gesture.kind = Gesture::Kind::Paste;
  if (gesture.kind == Gesture::Kind::Paste) gesture.text = desktop.clipboard();
  return gesture;
}

Gesture MenuKeys::gesture_of(const Event& event, Desktop& desktop, rules::Millis now) {
  using enum Gesture::Kind;
  switch (event.kind) {
    case Event::Kind::PointerDown: return {Press};
    case Event::Kind::PointerUp: return {Release};
    case Event::Kind::Wheel: return {event.at.y > 0 ? PageUp : PageDown};
    case Event::Kind::Text:
      if (text::is_invisible(event.character) || down(client::Key::LeftCtrl, client::Key::RightCtrl))
        return {};
      return {Type, text::encode({&event.character, 1})};
    case Event::Kind::KeyDown: break;
    default: return {};
  }
  Gesture gesture = gesture_of_key(event.key, desktop);
  const bool chooses = gesture.kind == Confirm || gesture.kind == Back || gesture.kind == Space;
  repeating_ = chooses ? std::nullopt : std::optional(event.key);
  repeat_at_ = now + kFirstMenuRepeat;
  return gesture;
}

std::optional<Gesture> MenuKeys::gamepad_repeat(rules::Millis now) {
  if (!repeating_ || !client::is_gamepad(*repeating_) || now < repeat_at_) return std::nullopt;
  repeat_at_ = now + kMenuRepeat;
  return Gesture{plain_meaning(*repeating_)};
}

}  // namespace tenwide::ui
