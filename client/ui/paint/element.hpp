#pragma once

#include <string>

#include "client/ui/paint/geometry.hpp"

namespace tenwide::ui {

/// What a text field is for, from which a phone chooses its keyboard. Only chat wants corrections.
enum class TextKind { Plain, Name, Chat, Code };

/// A widget or a piece of text, described for a screen reader or a test.
struct Element {
  enum class Role { Button, Switch, RadioGroup, Radio, Slider, TextField, Heading, Text, Status, Dialog };

  std::string id;  ///< Unique, and the same from frame to frame, such as "title.play" or "modes.mode:2".
  Role role = Role::Text;
  std::string parent;  ///< The id of the radio group or the dialog that it is in, which comes before it.
  std::string label;
  std::string value;    ///< A field's text, a slider's value in words, or a group's chosen label.
  Rect bounds;          ///< In pixels. Of a row that is partly scrolled away, the part that shows.
  bool in_view = true;  ///< If not, it is scrolled away and has no height. Focusing it brings it back.
  bool enabled = true;
  bool focusable = false;  ///< By keys. No widget is while the keys play a game, but it can be pressed.
  bool focused = false;
  bool checked = false;  ///< Of a switch or a radio button.

  /// Of a slider.
  int number = 0;
  int least = 0;
  int most = 0;
  int step = 1;

  /// Of a text field.
  std::string placeholder;
  TextKind text_kind = TextKind::Plain;
  /// It should have the keyboard. On a touch screen, a field that is only focused by default should not.
  bool editing = false;

  bool operator==(const Element&) const = default;
};

/// Something done to an element from outside the picture.
struct Operation {
  enum class Kind {
    Focus,     ///< Also scrolls it into view.
    Blur,      ///< The keyboard was put away from a text field.
    Press,     ///< As a click: presses a button, flips a switch or chooses a radio button.
    SetText,   ///< Replaces a field's whole text, cleaned and cut to its limit.
    Submit,    ///< As Enter in a field.
    SetValue,  ///< Moves a slider to `value`, or chooses the option of a radio group with that index.
  };

  Kind kind = Kind::Press;
  std::string text;
  int value = 0;
};

}  // namespace tenwide::ui
