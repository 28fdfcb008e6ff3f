#pragma once

#include <deque>
#include <memory>

#include "client/ui/platform.hpp"

namespace tenwide::ui {

/// A second connection to the display, for what SFML does not tell: whether there is a display at all, when
/// the window is uncovered, why the focus went, and all about keys and text.
class X11 {
 public:
  /// Throws std::runtime_error if there is no display, or it has no OpenGL.
  X11();
  X11(const X11&) = delete;
  X11& operator=(const X11&) = delete;
  ~X11();

  void attach(unsigned long window, Vec smallest);
  /// Call it before the window is destroyed.
  void detach();
  /// Exposed, and the events of keys, text and focus.
  std::deque<InputEvent> poll();
  void set_caret(std::optional<Rect> caret);
  char32_t legend_of(client::Key key);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::ui
