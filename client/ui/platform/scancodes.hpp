#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <map>

#include "client/core/keys.hpp"

namespace tenwide::ui {

/// Needs SFML 2.6. Gives Key{} for a key that has no name.
inline client::Key key_at(sf::Keyboard::Scancode place) {
  using enum client::Key;
  using Scan = sf::Keyboard::Scan;
  // clang-format off
  static const std::map<sf::Keyboard::Scancode, client::Key> keys{
      {Scan::A, A}, {Scan::B, B}, {Scan::C, C}, {Scan::D, D}, {Scan::E, E}, {Scan::F, F}, {Scan::G, G},
      {Scan::H, H}, {Scan::I, I}, {Scan::J, J}, {Scan::K, K}, {Scan::L, L}, {Scan::M, M}, {Scan::N, N},
      {Scan::O, O}, {Scan::P, P}, {Scan::Q, Q}, {Scan::R, R}, {Scan::S, S}, {Scan::T, T}, {Scan::U, U},
      {Scan::V, V}, {Scan::W, W}, {Scan::X, X}, {Scan::Y, Y}, {Scan::Z, Z}, {Scan::Num0, Num0},
      {Scan::Num1, Num1}, {Scan::Num2, Num2}, {Scan::Num3, Num3}, {Scan::Num4, Num4}, {Scan::Num5, Num5},
      {Scan::Num6, Num6}, {Scan::Num7, Num7}, {Scan::Num8, Num8}, {Scan::Num9, Num9}, {Scan::F1, F1},
      {Scan::F2, F2}, {Scan::F3, F3}, {Scan::F4, F4}, {Scan::F5, F5}, {Scan::F6, F6}, {Scan::F7, F7},
      {Scan::F8, F8}, {Scan::F9, F9}, {Scan::F10, F10}, {Scan::F11, F11}, {Scan::F12, F12},
      {Scan::Enter, Enter}, {Scan::Escape, Escape}, {Scan::Backspace, Backspace}, {Scan::Tab, Tab},
      {Scan::Space, Space}, {Scan::Equal, Equal}, {Scan::Backslash, Backslash},
      {Scan::Semicolon, Semicolon}, {Scan::Apostrophe, Apostrophe}, {Scan::Grave, Grave},
      {Scan::Comma, Comma}, {Scan::Period, Period}, {Scan::Slash, Slash}, {Scan::CapsLock, CapsLock},
      {Scan::Insert, Insert}, {Scan::Home, Home}, {Scan::PageUp, PageUp}, {Scan::Delete, Delete},
      {Scan::End, End}, {Scan::PageDown, PageDown}, {Scan::Right, Right}, {Scan::Left, Left},
      {Scan::Down, Down}, {Scan::Up, Up}, {Scan::Numpad0, Keypad0}, {Scan::Numpad1, Keypad1},
      {Scan::Numpad2, Keypad2}, {Scan::Numpad3, Keypad3}, {Scan::Numpad4, Keypad4},
      {Scan::Numpad5, Keypad5}, {Scan::Numpad6, Keypad6}, {Scan::Numpad7, Keypad7},
      {Scan::Numpad8, Keypad8}, {Scan::Numpad9, Keypad9}, {Scan::Hyphen, Minus},
      {Scan::LBracket, LeftBracket}, {Scan::RBracket, RightBracket}, {Scan::NumpadDivide, KeypadDivide},
      {Scan::NumpadMultiply, KeypadMultiply}, {Scan::NumpadMinus, KeypadMinus},
      {Scan::NumpadPlus, KeypadPlus}, {Scan::NumpadEnter, KeypadEnter}, {Scan::NumpadDecimal, KeypadPeriod},
      {Scan::NonUsBackslash, IsoExtra}, {Scan::LControl, LeftCtrl}, {Scan::RControl, RightCtrl},
      {Scan::LShift, LeftShift}, {Scan::RShift, RightShift}, {Scan::LAlt, LeftAlt}, {Scan::RAlt, RightAlt},
  };
  // clang-format on
  const auto found = keys.find(place);
  return found == keys.end() ? client::Key{} : found->second;
}

}  // namespace tenwide::ui
