#include "client/desktop/x11_keyboard.hpp"

#include <X11/XF86keysym.h>
#include <X11/XKBlib.h>
#include <X11/Xutil.h>

#include <array>
#include <utility>

namespace tenwide::ui {
namespace {

client::Key key_of_symbol(KeySym symbol) {
  using enum client::Key;
  // clang-format off
  static const std::map<KeySym, client::Key> named_otherwise{
      {XK_Return, Enter}, {XK_ISO_Left_Tab, Tab}, {XK_Prior, PageUp}, {XK_Next, PageDown},
      {XK_Caps_Lock, CapsLock}, {XK_Shift_L, LeftShift}, {XK_Shift_R, RightShift}, {XK_Control_L, LeftCtrl},
      {XK_Control_R, RightCtrl}, {XK_Alt_L, LeftAlt}, {XK_Alt_R, RightAlt}, {XK_bracketleft, LeftBracket},
      {XK_bracketright, RightBracket}, {XK_KP_Enter, KeypadEnter}, {XK_KP_Add, KeypadPlus},
      {XK_KP_Subtract, KeypadMinus}, {XK_KP_Multiply, KeypadMultiply}, {XK_KP_Divide, KeypadDivide},
      {XK_KP_Decimal, KeypadPeriod}, {XK_KP_Prior, PageUp}, {XK_KP_Next, PageDown}};
  // clang-format on
  if (const auto found = named_otherwise.find(symbol); found != named_otherwise.end()) return found->second;
  // X11 has no name for a character that is given by its code point.
  const char* spelling = symbol <= XK_Delete ? XKeysymToString(symbol) : nullptr;
  std::string name = spelling == nullptr ? "" : spelling;
  if (name.starts_with("KP_")) name.replace(0, 3, symbol >= XK_KP_0 ? "Keypad" : "");
  return client::key_from_name(name).value_or(client::Key{});
}

bool is_of_another_script(KeySym symbol) {
  constexpr KeySym kFirstAfterLatin = 0x400;
  constexpr KeySym kCodePoints = 0x1000000;
  constexpr KeySym kGreek = 0x370;
  return (symbol >= kFirstAfterLatin && symbol <= 0xEFF) ||
         (symbol >= kCodePoints + kGreek && symbol <= kCodePoints + 0x10FFFF);
}

KeyMeaning meaning_of(const XKeyEvent& key, client::Key place) {
  const auto keycode = static_cast<KeyCode>(key.keycode);
  unsigned used = 0;
  KeySym symbol = NoSymbol;
  XkbLookupKeySym(key.display, keycode, key.state, &used, &symbol);
  if (symbol == XF86XK_Copy) return {client::Key::C, false, true};
  if (symbol == XF86XK_Cut) return {client::Key::X, false, true};
  if (symbol == XF86XK_Paste) return {client::Key::V, false, true};

  // On the keypad, Shift only undoes Num Lock.
  const bool undoes_num_lock = IsKeypadKey(symbol) && (used & ShiftMask) != 0;
  KeyMeaning meaning{key_of_symbol(symbol), (key.state & ShiftMask) != 0 && !undoes_num_lock,
                     (key.state & ControlMask) != 0};
  if (!is_of_another_script(symbol)) return meaning;
  // For shortcuts, a Cyrillic letter is what the user's Latin layout has on its key, or else a US keyboard.
  meaning.key = place;
  for (int group = XkbNumKbdGroups - 1; group >= 0; --group) {
    const KeySym other = XkbKeycodeToKeysym(key.display, keycode, group, 0);
    if (other > XK_space && other <= XK_asciitilde) meaning.key = key_of_symbol(other);
  }
  return meaning;
}

}  // namespace

void X11Keyboard::attach(::Window window) {
  down_.clear();
  grabbed_ = false;
  text_input.attach(window);
}

void X11Keyboard::begin() {
  const bool unsure = std::exchange(releases_missed_, false) || grabbed_ || text_input.uses_input_method();
  if (!unsure || down_.empty()) return;
  std::array<char, 32> bits{};
  XQueryKeymap(display_, bits.data());
  for (const auto& [keycode, key] : down_) {
    if ((bits[keycode / 8] >> keycode % 8 & 1) == 0) found_up_.insert(keycode);
  }
}

std::deque<InputEvent> X11Keyboard::end() {
  for (const unsigned keycode : std::exchange(found_up_, {})) release(keycode);
  return std::exchange(events_, {});
}

void X11Keyboard::take(XEvent& event) {
  XEvent offered = event;  // A filter may change it.
  const bool filtered = XFilterEvent(&offered, None) == True;
  switch (event.type) {
    case KeyPress: press(event.xkey, filtered); break;
    case KeyRelease: release(event.xkey.keycode); break;
    case FocusIn:
    case FocusOut: change_focus(event.xfocus); break;
    case MappingNotify: XRefreshKeyboardMapping(&event.xmapping); break;
    case VisibilityNotify:
      // A screen lock takes the keys as a hotkey does, and covers the window.
      if (grabbed_ && event.xvisibility.state == VisibilityFullyObscured) set_focus(false);
      break;
    default: break;
  }
}

void X11Keyboard::press(XKeyEvent& key, bool filtered) {
  // Finished text comes as a press of keycode 0.
  KeyMeaning meaning;
  if (key.keycode != 0) {
    const auto place = client::key_from_x11_keycode(key.keycode);
    meaning = meaning_of(key, place.value_or(client::Key{}));
    // A dead key is text in a field, and a key like any other in a game.
    const client::Key named = place.value_or(meaning.key);
    if (named != client::Key{} && !(filtered && text_input.has_caret())) {
      found_up_.erase(key.keycode);
      events_.push_back({.kind = InputEvent::Kind::KeyDown,
                         .key = down_.emplace(key.keycode, named).first->second,
                         .meaning = meaning});
    }
  }
  if (filtered) return;
  for (const char32_t character : text_input.text_of(key)) {
    events_.push_back({.kind = InputEvent::Kind::Text, .character = character, .meaning = meaning});
  }
}

void X11Keyboard::release(unsigned keycode) {
  if (const auto held = down_.extract(keycode)) events_.push_back({InputEvent::Kind::KeyUp, held.mapped()});
}

void X11Keyboard::change_focus(const XFocusChangeEvent& change) {
  const bool gained = change.type == FocusIn;
  if (change.detail == NotifyInferior) return;
  if (change.mode != NotifyGrab && change.mode != NotifyUngrab) {
    set_focus(gained);
    return;
  }
  // These two tell only that the pointer is in the window while the root has the grab.
  if (gained == (change.mode == NotifyGrab)) return;
  grabbed_ = !gained;
  releases_missed_ = true;
  if (gained) set_focus(true);
}

void X11Keyboard::set_focus(bool focused) {
  if (!focused) down_.clear();
  text_input.set_focus(focused);
  events_.push_back({focused ? InputEvent::Kind::FocusGained : InputEvent::Kind::FocusLost});
}

}  // namespace tenwide::ui
