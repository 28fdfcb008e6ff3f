#pragma once

#include <string>

#include "client/ui/paint/geometry.hpp"

namespace tenwide::ui {

/// One thing done to a menu, whether by mouse, touch, keyboard or gamepad.
struct Gesture {
  enum class Kind {
    None,
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    PageUp,
    PageDown,
    Confirm,
    Space,
    Back,
    Press,
    Release,
    Type,
    Home,
    End,
    Backspace,
    Delete,
    SelectAll,
    Copy,
    Cut,
    Paste,
  };

  Kind kind = Kind::None;
  std::string text;      ///< What was typed or pasted.
  bool select = false;   ///< Shift is down.
  bool by_word = false;  ///< Ctrl is down.
};

}  // namespace tenwide::ui
