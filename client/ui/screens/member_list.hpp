#pragma once

#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// Who is in a room, team by team, and how each of them stands.
class MemberList {
 public:
  /// What it needs so as not to scroll.
  static float height(const Canvas& canvas, const pb::Room& room);
  /// Returns the member who was chosen, or null.
  const pb::Room::Member* draw(const DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);

 private:
  ScrollList list_;
};

}  // namespace tenwide::ui
