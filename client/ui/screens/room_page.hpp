#pragma once

#include <string>
#include <variant>

#include "client/ui/screens/chat_box.hpp"
#include "client/ui/screens/page.hpp"

namespace tenwide::ui {

/// Readies the player, or takes that back. `label` is for the first. Alone in a quick match, it starts a
/// search.
void ready_button(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room,
                  const std::string& label);
/// What the room is waiting for.
std::string progress_of(DrawContext& context, const client::RoomView& room);

/// A room between matches: who is in it, its chat, and the host's controls.
class RoomPage {
 public:
  enum class Navigation { Stay, Leave, SeeMatch };

  Navigation draw(DrawContext& context, Gui& gui, const client::RoomView& room, ChatBox& chat);
  [[nodiscard]] bool has_dialog() const { return !std::holds_alternative<std::monostate>(dialog_); }
  void close_dialog() { dialog_ = {}; }

 private:
  struct Person {
    std::string name;
    std::uint32_t member = 0;  ///< 0 for a spectator.
  };

  struct NewBot {};
  struct Invitation {};
  using Dialog = std::variant<std::monostate, Person, NewBot, Invitation>;

  void queue_dialog(DrawContext& context, Dialog dialog);
  void draw_members(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);
  Navigation draw_buttons(DrawContext& context, Gui& gui, Rect rect, const client::RoomView& room);
  void draw_person(DrawContext& context, Gui& gui, const Person& person);
  void draw_bot_form(DrawContext& context, Gui& gui);

  ScrollList members_;
  Dialog dialog_;
  BotForm bot_form_;
};

}  // namespace tenwide::ui
