#pragma once

#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// What is shown until there is a room: the wait for a quick match, or for the server's answer.
class QueuePage {
 public:
  /// As for a Screen.
  [[nodiscard]] bool playing() const { return false; }
  bool take(Context& /*context*/, const InputEvent& /*event*/) { return false; }
  void update(Context& /*context*/, bool /*shown*/) {}
  void draw(DrawContext& context, Gui& gui);
};

}  // namespace tenwide::ui
