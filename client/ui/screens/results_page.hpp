#pragma once

#include "client/ui/screens/chat_box.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// The end of a match, for those in its room.
class ResultsPage {
 public:
  void update(Context& /*context*/, const client::Table& /*table*/) {}
  /// Returns whether the player asks for the room's page.
  bool draw(DrawContext& context, Gui& gui, const client::RoomView& room, const client::Table& table,
            ChatBox& chat);

 private:
  ScrollList list_;
};

}  // namespace tenwide::ui
