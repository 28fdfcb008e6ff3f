#pragma once

#include <deque>
#include <map>
#include <set>

#include "client/desktop/x11_text_input.hpp"
#include "client/ui/platform.hpp"

namespace tenwide::ui {

/// Makes our events of keys, text and focus from X11's.
class X11Keyboard {
 public:
  explicit X11Keyboard(Display* display) : text_input(display), display_(display) {}

  /// 0 is no window.
  void attach(::Window window);
  /// Call these round each batch of events, and `take` for every event of the connection.
  void begin();
  void take(XEvent& event);
  std::deque<InputEvent> end();

  X11TextInput text_input;

 private:
  void press(XKeyEvent& key, bool filtered);
  void release(unsigned keycode);
  void change_focus(const XFocusChangeEvent& change);
  void set_focus(bool focused);

  Display* display_;
  std::deque<InputEvent> events_;
  std::map<unsigned, client::Key> down_;  // By keycode.
  std::set<unsigned> found_up_;
  bool grabbed_ = false;  // Another program has the keys for a moment, as for a hotkey.
  bool releases_missed_ = false;
};

}  // namespace tenwide::ui
