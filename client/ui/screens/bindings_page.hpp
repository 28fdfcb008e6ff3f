#pragma once

#include <optional>

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// The table of keys in the settings, where each can be changed.
class BindingsPage {
 public:
  [[nodiscard]] bool capturing() const { return capture_.has_value(); }
  /// Takes the key that is being waited for. Returns the widget to focus once that is over.
  std::optional<WidgetId> take(Context& context, const Event& event);
  void draw(Context& context, Gui& gui, Rect room);
  /// Over the whole screen, while `capturing`.
  void draw_prompt(Context& context, Gui& gui);

 private:
  struct Capture {
    client::Command command;
    bool gamepad = false;
    Millis until = 0;
    WidgetId cell;
  };

  void draw_cell(Context& context, Gui& gui, Rect rect, client::Command command, bool gamepad);

  std::optional<Capture> capture_;
  bool adding_ = false;
};

}  // namespace tenwide::ui
