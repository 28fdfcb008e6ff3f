#pragma once

#include <optional>
#include <string>

#include "client/ui/paint/geometry.hpp"

// Last, because it defines macros with everyday names.
#include <X11/Xlib.h>

namespace tenwide::ui {

/// Turns key presses into text. The user's input method has the keys only while there is a caret, so that it
/// never takes those of a game. Otherwise Xlib's own does, which knows dead keys and compose sequences.
class X11TextInput {
 public:
  /// Sets the process's locale for characters, and its XMODIFIERS, so it must come before SFML and any
  /// thread.
  explicit X11TextInput(Display* display);
  X11TextInput(const X11TextInput&) = delete;
  X11TextInput& operator=(const X11TextInput&) = delete;
  ~X11TextInput();

  /// 0 is no window.
  void attach(::Window window);
  void set_focus(bool focused);
  void set_caret(std::optional<Rect> caret);
  [[nodiscard]] bool has_caret() const { return caret_.has_value(); }
  /// Keys are going through another program, which may keep their releases.
  [[nodiscard]] bool uses_input_method() const { return active_ != nullptr && active_ == users_.context; }

  /// For a press that XFilterEvent has let through.
  std::u32string text_of(XKeyEvent& press);

 private:
  struct Method {
    XIM method = nullptr;
    XIC context = nullptr;
  };

  void connect();
  void choose();

  Display* display_;
  std::string modifiers_;
  Method own_;
  Method users_;
  XIC active_ = nullptr;
  ::Window window_ = 0;
  bool focused_ = true;
  std::optional<Rect> caret_;
};

}  // namespace tenwide::ui
