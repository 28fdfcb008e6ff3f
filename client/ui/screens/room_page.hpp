#pragma once

#include <string>

#include "client/ui/screens/chat_box.hpp"
#include "client/ui/screens/member_list.hpp"
#include "client/ui/screens/page.hpp"
#include "client/ui/screens/room_dialogs.hpp"

namespace tenwide::ui {

/// The start is held, and the player is the host and could begin a match.
bool waits_for_own_start(const client::RoomView& room);
void start_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);
/// Readies the player, or takes that back. `label` is for the first. Alone in a quick match, it starts a
/// search.
void ready_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room,
                  const std::string& label);
/// What the room is waiting for.
std::string progress_of(DrawContext& context, const client::RoomView& room);

/// A room between matches: its rules, who is in it, its chat, and the host's controls.
class RoomPage {
 public:
  enum class Navigation { Stay, Leave, SeeMatch };

  /// A member's screen calls it last in each `update`, whatever it shows. It may open another screen.
  void update(Context& context) { dialogs_.update(context); }
  Navigation draw(DrawContext& context, Gui& gui, const client::RoomView& room, ChatBox& chat);
  [[nodiscard]] bool has_dialog() const { return dialogs_.is_open(); }
  void close_dialog() { dialogs_.close(); }

 private:
  void draw_rules(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);
  void draw_head_count(DrawContext& context, Gui& gui, Rect line, const client::RoomView& room);
  Navigation draw_buttons(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);

  MemberList members_;
  RoomDialogs dialogs_;
};

}  // namespace tenwide::ui
