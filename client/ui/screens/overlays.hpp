#pragma once

#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/link_dialogs.hpp"

namespace tenwide::ui {

/// What is shown over any screen: notices, the state of the link, and the question on closing.
class Overlays {
 public:
  /// A dialog has the input.
  [[nodiscard]] bool covering(const Context& context) const;
  void update(Context& context);
  void draw(DrawContext& context, Gui& gui);

  /// Asks what should become of a game under way. Asked a second time, it keeps the game.
  void ask_to_close(Context& context);
  /// Keeps a solo game for later, and gives up anything else.
  void close(Context& context);
  [[nodiscard]] bool closed() const { return closing_ == Closing::Done; }

  WidgetId focus;

 private:
  enum class Closing { No, Asking, Ending, Done };

  void draw_closing(DrawContext& context, Gui& gui);

  LinkDialogs link_dialogs_;
  Closing closing_ = Closing::No;
  Millis end_by_ = 0;
};

}  // namespace tenwide::ui
