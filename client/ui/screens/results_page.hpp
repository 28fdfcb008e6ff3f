#pragma once

#include "client/ui/screens/chat_box.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/result_view.hpp"

namespace tenwide::ui {

/// The end of a match, for those in its room.
class ResultsPage {
 public:
  void update(Context& context, const client::Table& table);
  /// Returns whether the player asks for the room's page.
  bool draw(DrawContext& context, Gui& gui, const client::RoomView& room, const client::Table& table,
            ChatBox& chat);

 private:
  bool draw_buttons(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room,
                    const client::Table& table);

  ResultView view_;
  std::string leaving_after_;  // The game after which the player is asked whether to give a rated set up.
};

}  // namespace tenwide::ui
