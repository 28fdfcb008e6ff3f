#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "client/ui/screens/page.hpp"
#include "client/ui/screens/room_absence.hpp"

namespace tenwide::ui {

/// What opens over a room's page.
class RoomDialogs {
 public:
  struct Person {
    std::string name;
    std::uint32_t member = 0;  ///< 0 for a name in the chat.
  };
  struct Invitation {};
  struct NewBot {};
  struct RuleList {};
  struct Options {};
  struct EndMatch {};
  struct LeaveSet {};
  using Dialog =
      std::variant<std::monostate, Person, Invitation, NewBot, RuleList, Options, EndMatch, LeaveSet>;

  void open(DrawContext& context, Dialog dialog);
  /// The editor for a host who can use it, and otherwise the list.
  void open_rules(DrawContext& context, const client::RoomView& room);
  [[nodiscard]] bool is_open() const { return !std::holds_alternative<std::monostate>(dialog_); }
  void close() { dialog_ = {}; }

  void update(Context& context) { absence_.update(context); }
  void draw(DrawContext& context, Gui& gui, const client::RoomView& room);

 private:
  void open_screen(DrawContext& context, RoomAbsence::Guard guard, Intent screen);
  void close_button(DrawContext& context, Gui& gui, Rect rect);
  void draw_person(DrawContext& context, Gui& gui, const client::RoomView& room, const Person& person);
  void draw_bot_form(DrawContext& context, Gui& gui);
  void draw_rule_list(DrawContext& context, Gui& gui, const pb::Room& room);
  void draw_options(DrawContext& context, Gui& gui, const client::RoomView& room);

  Dialog dialog_;
  BotForm bot_form_;
  RoomAbsence absence_;
};

}  // namespace tenwide::ui
