#pragma once

#include <string>

#include "client/ui/paint/geometry.hpp"
#include "tests/support/process.hpp"

namespace tenwide::test {

/// An X server of the test's own.
class VirtualDisplay {
 public:
  VirtualDisplay();
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  [[nodiscard]] const std::string& display() const { return display_; }
  /// Runs a program on this display and gives its output.
  [[nodiscard]] std::string output_of(const Arguments& command) const;
  /// The same, but throws if it fails.
  void run_checked(const Arguments& command) const;

 private:
  friend class GameWindow;

  Process server_;
  std::string display_;
  int windows_ = 0;
};

/// The real game, 320 by 480, beside the display's other windows.
class GameWindow {
 public:
  GameWindow(VirtualDisplay& x_server, const Arguments& flags, const Environment& more = {},
             std::string_view name = "tenwide");

  /// Takes the focus, and presses the keys one after another. A number is a keycode.
  void press(const Arguments& keys) const;
  /// Three bytes a pixel.
  [[nodiscard]] std::string pixels(ui::Rect area) const;
  /// The pixels that are bright enough to belong to a piece.
  [[nodiscard]] int lit_pixels(ui::Rect area) const;
  /// Whether one pixel of the area has exactly this colour.
  [[nodiscard]] bool has(ui::Colour colour, ui::Rect area) const;
  [[nodiscard]] bool has_main_button(ui::Rect area) const;

  /// Where it opened by itself, as lines such as "X=0".
  [[nodiscard]] const std::string& first_place() const { return first_place_; }
  Process& process() { return process_; }

 private:
  VirtualDisplay& x_server_;
  TempFolder home_;
  Process process_;
  std::string id_;
  std::string first_place_;
};

}  // namespace tenwide::test
