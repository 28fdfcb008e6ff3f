#pragma once

#include <memory>

#include "tests/e2e/virtual_display.hpp"

namespace tenwide::test {

/// Does to a display what the rest of a desktop does.
class OtherProgram {
 public:
  explicit OtherProgram(const VirtualDisplay& x_server);
  OtherProgram(const OtherProgram&) = delete;
  OtherProgram& operator=(const OtherProgram&) = delete;
  ~OtherProgram();

  /// From then on it has the whole keyboard while this key is down.
  void claim_hotkey(int keycode);
  /// So that a key that is held sends one event.
  void stop_auto_repeat();
  /// Gives the focus to a small window of its own.
  void take_focus();
  /// Takes the keyboard and covers the screen, and leaves the focus where it is.
  void lock_screen();
  /// Whether one has announced itself.
  [[nodiscard]] bool has_input_method() const;
  /// As a window manager does all the time.
  void change_root_property();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::test
