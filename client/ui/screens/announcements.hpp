#pragma once

#include <string>

#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// Who made an announcement. The operator has no name.
std::string announcer(const std::string& name);
/// Cuts the message of the day from `area`, if there is one.
void draw_motd(const DrawContext& context, Canvas& canvas, Rect& area);

/// Shows what the server announces, one thing at a time, and the countdown of a drain. It takes no input, and
/// keeps off the large field.
class Announcements {
 public:
  void update(Context& context);
  /// Cuts its place from the top of `area`, if that is where it goes.
  void draw(DrawContext& context, Gui& gui, Rect& area) const;

 private:
  std::string words_;
  bool is_motd_ = false;
  std::string last_motd_;  // So that a new session does not show it again.
  Millis from_ = 0;
  Millis until_ = 0;
};

}  // namespace tenwide::ui
