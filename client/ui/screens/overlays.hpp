#pragma once

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// What is shown over any screen: notices, the state of the link, and the question on closing.
class Overlays {
 public:
  /// A dialog has the input.
  [[nodiscard]] bool covering(Context& context) const;
  void update(Context& context);
  void draw(Context& context, Gui& gui);

  /// Asks what should become of a game under way. Asked a second time, it keeps the game.
  void ask_to_close(Context& context);
  /// Keeps a solo game for later, and gives up anything else.
  void close(Context& context);
  [[nodiscard]] bool closed() const { return closing_ == Closing::Done; }

  WidgetId focus;

 private:
  enum class Closing { No, Asking, Counting, Done };

  void draw_closing(Context& context, Gui& gui);

  Closing closing_ = Closing::No;
  Millis count_by_ = 0;
};

}  // namespace tenwide::ui
