#pragma once

#include <functional>

#include "client/ui/screens/context.hpp"
#include "client/ui/screens/menu_keys.hpp"
#include "client/ui/screens/overlays.hpp"

namespace tenwide::ui {

/// The whole game but for its window: events and time go in, and pictures come out.
class App {
 public:
  App(Desktop& desktop, const Launch& launch, Millis now);

  void handle(const Event& event, Millis now);
  /// Moves everything on. Returns whether `picture` should be shown, which is only when it has changed.
  bool step(Millis now);
  [[nodiscard]] const Picture& picture() const { return canvas_.picture(); }
  /// Blocks until it is time to read events and `step` again, which is at most some milliseconds.
  void rest() const;

  /// Ends without asking anything, keeping a solo game for later.
  void close() { overlays_.close(context_); }
  [[nodiscard]] bool closed() const { return overlays_.closed(); }

  Context& context() { return context_; }
  [[nodiscard]] const Gui& gui() const { return gui_; }

 private:
  void open_first_screens(const Launch& launch);
  bool handle_own(const Event& event);
  void perform(Gesture gesture);
  /// Returns whether it left something that the picture does not show yet.
  bool pass(Gesture gesture);
  void redraw();
  void guarded(const std::function<void()>& work);

  Context context_;
  Canvas canvas_;
  Gui gui_{canvas_};
  MenuKeys keys_;
  Overlays overlays_;
  Picture shown_;
  bool exposed_ = true;
  bool showing_ = false;
  Millis drawn_at_ = 0;
};

}  // namespace tenwide::ui
