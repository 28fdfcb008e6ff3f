#pragma once

#include <string>

#include "client/ui/paint/scrolling.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// A button that says which season a leaderboard is of, and the dialog in which another is chosen.
class SeasonChoice {
 public:
  /// Whether the server has any seasons.
  static bool offered(const client::Model& model);

  void draw_button(DrawContext& context, Gui& gui, Rect rect);
  /// While it is open, the page behind it must be inert.
  [[nodiscard]] bool open() const { return open_; }
  /// Draws nothing unless it is open. `on_choice` is queued when `chosen` has been set.
  void draw_dialog(DrawContext& context, Gui& gui, const Intent& on_choice);

  /// As a request names it.
  [[nodiscard]] const std::string& chosen() const { return chosen_; }
  /// Goes back to all time if the server no longer has the season, and returns whether it did.
  bool forget_if_gone(const client::Model& model);
  [[nodiscard]] bool past() const;

 private:
  void close(DrawContext& context, Gui& gui);

  std::string chosen_;
  bool open_ = false;
  ScrollList list_;
};

}  // namespace tenwide::ui
