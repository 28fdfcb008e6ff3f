#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// Null for a spectator.
const pb::Room::Member* own_member_of(const client::RoomView& room);
/// Readies the player, or takes that back. `label` is for the first.
void ready_button(Context& context, Gui& gui, Rect rect, const client::RoomView& room,
                  const std::string& label);
/// What the room is waiting for.
std::string progress_of(Context& context, const client::RoomView& room);

/// A room between matches: who is in it, its chat, and the host's controls.
class RoomPage {
 public:
  enum class Wish { Stay, Leave, SeeMatch };

  Wish draw(Context& context, Gui& gui, const client::RoomView& room);

 private:
  struct Person {
    std::string name;
    std::uint32_t member = 0;  ///< 0 for a spectator.
  };

  void draw_members(Context& context, Gui& gui, Rect rect, const client::RoomView& room);
  void draw_chat(Context& context, Gui& gui, Rect rect, const client::RoomView& room);
  Wish draw_buttons(Context& context, Gui& gui, Rect rect, const client::RoomView& room);
  void draw_person(Context& context, Gui& gui, const client::RoomView& room);
  void draw_bot_order(Context& context, Gui& gui);

  Pager pager_;
  TextEdit message_{200};
  std::optional<Person> person_;
  bool ordering_bot_ = false;
  BotOrder order_;
};

}  // namespace tenwide::ui
