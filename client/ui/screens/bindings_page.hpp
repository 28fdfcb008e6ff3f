#pragma once

#include <optional>

#include "client/ui/paint/scrolling.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// The table of keys in the settings, where each can be changed.
class BindingsPage {
 public:
  [[nodiscard]] bool capturing() const { return capture_.has_value(); }
  /// Takes the key that is being waited for. Returns the widget to focus once that is over.
  std::optional<WidgetId> take(Context& context, const InputEvent& event);
  /// Gives up waiting for a key once the time has run out. Returns the widget to focus then.
  std::optional<WidgetId> update(Context& context);
  void draw(DrawContext& context, Gui& gui, Rect area, Scroller& form);
  /// Over the whole screen, while `capturing`.
  void draw_prompt(DrawContext& context, Gui& gui);

 private:
  struct Capture {
    client::Command command;
    bool gamepad = false;
    Millis until = 0;
    WidgetId cell;
  };

  void draw_cell(DrawContext& context, Gui& gui, Rect rect, client::Command command, bool gamepad);

  std::optional<Capture> capture_;
  bool adding_ = false;
};

}  // namespace tenwide::ui
