#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "client/ui/screens/ambience.hpp"
#include "client/ui/screens/context.hpp"
#include "client/ui/screens/late_key_filter.hpp"
#include "client/ui/screens/menu_keys.hpp"
#include "client/ui/screens/overlays.hpp"

namespace tenwide::ui {

/// The whole game but for its window: events and time go in, and pictures come out.
class App {
 public:
  App(Platform& platform, const Services& services, const LaunchOptions& launch);

  void handle(const InputEvent& event, Millis now);
  /// Moves everything on. Returns whether `picture` should be shown, which is only when it has changed.
  bool step(Millis now);
  [[nodiscard]] const Picture& picture() const { return canvas_.picture(); }
  /// Makes `picture` again, with no input and without moving anything on.
  void redraw();
  /// How long the caller may wait before it reads events and calls `step` again: some milliseconds at most.
  [[nodiscard]] Millis idle_time() const;

  /// What follows the # of a link that brings back what is shown. It never holds a code for a name.
  [[nodiscard]] std::string link() const;
  /// Goes where another link leads. The server keeps a game or a room that was under way.
  void follow(const LaunchOptions& link, Millis now);

  /// The widgets and the text of the last frame, in reading order, with nothing from behind a dialog. They
  /// are only collected from the first call on. They can change while the picture does not.
  const std::vector<Element>& elements();
  /// Returns whether there is such an element, and it took the operation.
  bool operate(std::string_view id, const Operation& operation, Millis now);
  /// As Escape does in a menu. In a game, it opens or closes the menu.
  void go_back(Millis now);
  [[nodiscard]] bool can_go_back() const;

  /// Ends without asking anything, keeping a solo game for later.
  void close() { overlays_.close(context_); }
  [[nodiscard]] bool closed() const { return overlays_.closed(); }

  Context& context() { return context_; }
  [[nodiscard]] const Gui& gui() const { return gui_; }

 private:
  bool handle_own(const InputEvent& event);
  void handle_pointer(const InputEvent& event);
  void withdraw_pointer();
  /// Returns whether the menus are not to have the event.
  bool offer_to_screen(const InputEvent& event);
  /// Updates the top screen, and any that takes its place, so that what is drawn next fits the model.
  void update_screens();
  [[nodiscard]] LateKeyFilter::Target key_target() const;
  /// Returns whether the screens were given it.
  bool perform(Gesture gesture);
  /// Draws what is on top now, and leaves it to be shown by the next `step`.
  void refresh();
  /// Returns whether it left something that the picture does not show yet.
  bool pass(Gesture gesture);

  Context context_;
  Canvas canvas_;
  Gui gui_{canvas_};
  MenuKeys keys_;
  LateKeyFilter late_keys_;
  Overlays overlays_;
  Ambience ambience_;
  /// The finger that the menus follow, while it is down.
  int menu_finger_ = 0;
  /// Keys or a gamepad have moved through a menu since a finger last came down.
  bool keys_in_use_ = false;
  ElementRecorder recorder_;
  ElementRecorder::Outline outline_;
  bool outline_stale_ = false;
  /// What the last pass drew.
  std::pair<std::string_view, std::string_view> screen_and_phase_;
  /// Since the last frame, the screen, its phase or the dialog has changed.
  bool changed_ = false;
  /// Since the last frame, the player has done something, and so may expect a change.
  bool acted_ = true;
  Picture shown_;
  bool exposed_ = true;
  bool showing_ = false;
  Millis drawn_at_ = 0;
};

}  // namespace tenwide::ui
