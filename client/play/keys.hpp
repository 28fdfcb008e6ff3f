#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tenwide::client {

/// A place on a keyboard, named for what a US keyboard has there, or a control of a gamepad. Binding places
/// keeps every layout playable: Z is the key beside the left Shift, be it labelled W, Y or Я.
/// A keyboard key's value is its Linux input code, which is the X11 keycode less 8.
// clang-format off
enum class Key : std::uint16_t {
  Escape = 1, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0, Minus, Equal, Backspace,
  Tab = 15, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
  LeftCtrl = 29, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Grave,
  LeftShift = 42, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
  KeypadMultiply = 55, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
  Keypad7 = 71, Keypad8, Keypad9, KeypadMinus, Keypad4, Keypad5, Keypad6, KeypadPlus,
  Keypad1 = 79, Keypad2, Keypad3, Keypad0, KeypadPeriod,
  IsoExtra = 86, F11, F12,
  KeypadEnter = 96, RightCtrl, KeypadDivide,
  RightAlt = 100,
  Home = 102, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete,

  // The direction pad, the left stick, and then buttons 0 to 31, as Linux numbers those of an Xbox pad.
  PadLeft = 256, PadRight, PadUp, PadDown, StickLeft, StickRight, StickUp, StickDown,
  PadA, PadB, PadX, PadY, PadLeftBumper, PadRightBumper, PadBack, PadStart,
};
// clang-format on

inline constexpr unsigned kPadButtons = 32;

constexpr bool is_gamepad(Key key) {
  return key >= Key::PadLeft;
}
/// `number` is below kPadButtons.
constexpr Key pad_button(unsigned number) {
  return static_cast<Key>(static_cast<unsigned>(Key::PadA) + number);
}
/// Nothing for a key that has no name here.
std::optional<Key> key_from_x11_keycode(unsigned keycode);

/// As the settings file spells it, such as "Left", "Z", "LeftShift", "PadA" or "Pad12".
std::string name_of(Key key);
/// Takes either letter case.
std::optional<Key> key_from_name(std::string_view name);

}  // namespace tenwide::client
