#pragma once

#include "client/ui/screens/act_dialogs.hpp"
#include "client/ui/screens/announcements.hpp"
#include "client/ui/screens/connection_dialogs.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// What is shown over any screen: notices, announcements, reports and acts, the state of the connection, and
/// the question before quitting.
class Overlays {
 public:
  /// A dialog has the input.
  [[nodiscard]] bool covering(const Context& context) const;
  void update(Context& context);
  /// For after a press, which may have asked for one of their dialogs.
  void update_acts(Context& context) { act_dialogs_.update(context); }
  void draw(DrawContext& context, Gui& gui);

  /// Asks what should become of a game under way. Asked a second time, it keeps the game.
  void ask_to_close(Context& context);
  /// Keeps a solo game for later, and gives up anything else.
  void close(Context& context);
  [[nodiscard]] bool closed() const { return quit_state_ == QuitState::Done; }

  WidgetId focus;

 private:
  enum class QuitState { No, AskingHost, Asking, Ending, Done };

  void ask_about_game(Context& context);
  void draw_guests_dialog(DrawContext& context, Gui& gui);
  void draw_quit_dialog(DrawContext& context, Gui& gui);

  ConnectionDialogs connection_dialogs_;
  ActDialogs act_dialogs_;
  Announcements announcements_;
  QuitState quit_state_ = QuitState::No;
  Millis end_by_ = 0;
};

}  // namespace tenwide::ui
