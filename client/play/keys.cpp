#include "client/play/keys.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "common/base/ascii.hpp"
#include "common/base/cut.hpp"

namespace tenwide::client {
namespace {

/// The names of keys whose values follow one another.
struct KeyRange {
  Key first;
  std::string_view names;
};

constexpr std::array kRuns{
    KeyRange{Key::Escape, "Escape 1 2 3 4 5 6 7 8 9 0 Minus Equal Backspace"},
    KeyRange{Key::Tab, "Tab Q W E R T Y U I O P LeftBracket RightBracket Enter"},
    KeyRange{Key::LeftCtrl, "LeftCtrl A S D F G H J K L Semicolon Apostrophe Grave"},
    KeyRange{Key::LeftShift, "LeftShift Backslash Z X C V B N M Comma Period Slash RightShift"},
    KeyRange{Key::KeypadMultiply, "KeypadMultiply LeftAlt Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10"},
    KeyRange{Key::Keypad7, "Keypad7 Keypad8 Keypad9 KeypadMinus Keypad4 Keypad5 Keypad6 KeypadPlus"},
    KeyRange{Key::Keypad1, "Keypad1 Keypad2 Keypad3 Keypad0 KeypadPeriod"},
    KeyRange{Key::IsoExtra, "IsoExtra F11 F12"},
    KeyRange{Key::KeypadEnter, "KeypadEnter RightCtrl KeypadDivide"},
    KeyRange{Key::RightAlt, "RightAlt"},
    KeyRange{Key::Home, "Home Up PageUp Left Right End Down PageDown Insert Delete"},
    KeyRange{Key::PadLeft,
             "PadLeft PadRight PadUp PadDown StickLeft StickRight StickUp StickDown PadA PadB PadX PadY "
             "PadLeftBumper PadRightBumper PadBack PadStart"},
};

std::map<Key, std::string> name_every_key() {
  std::map<Key, std::string> names;
  for (unsigned button = 0; button < kPadButtons; ++button)
    names[pad_button(button)] = "Pad" + std::to_string(button);
  for (auto [key, words] : kRuns) {
    for (; !words.empty(); key = static_cast<Key>(static_cast<unsigned>(key) + 1)) {
      names[key] = cut_before(words, " ");
    }
  }
  return names;
}

const std::map<Key, std::string>& key_names() {
  static const std::map<Key, std::string> names = name_every_key();
  return names;
}

}  // namespace

std::optional<Key> key_from_x11_keycode(unsigned keycode) {
  constexpr unsigned kFirstKeycode = 8;
  constexpr unsigned kLastKeycode = 255;
  const auto key = static_cast<Key>(keycode - kFirstKeycode);
  if (keycode < kFirstKeycode || keycode > kLastKeycode || !key_names().contains(key)) return std::nullopt;
  return key;
}

std::string name_of(Key key) {
  const auto found = key_names().find(key);
  return found == key_names().end() ? "?" : found->second;
}

std::optional<Key> key_from_name(std::string_view name) {
  for (const auto& [key, spelling] : key_names()) {
    if (equal_ignoring_case(name, spelling)) return key;
  }
  return std::nullopt;
}

}  // namespace tenwide::client
