#pragma once

#include <string>
#include <string_view>

#include "client/ui/paint/geometry.hpp"

namespace tenwide::ui {

/// A widget is known from one pass to the next by its key, and by how many before it had the same key. In a
/// list, the index is the number of its row.
struct WidgetId {
  std::string_view key;  ///< A string literal.
  int index = 0;

  bool operator==(const WidgetId&) const = default;
};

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
    Scroll,
    // These are for the widget that is their `target`.
    Focus,
    Blur,
    Activate,
    SetText,
    SetValue,
  };

  Kind kind = Kind::None;
  std::string text;      ///< What was typed or pasted.
  bool select = false;   ///< Shift is down.
  bool by_word = false;  ///< Ctrl is down.
  float notches = 0;     ///< How far the wheel turned upward.
  WidgetId target;
  int value = 0;
};

}  // namespace tenwide::ui
