#pragma once

#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// The menu over a room's countdown or match, which goes on behind it.
class MatchMenu {
 public:
  [[nodiscard]] bool open() const { return state_ != State::Closed; }
  void set_open(bool open) { state_ = open ? State::Open : State::Closed; }

  /// `taking_part` is being in the match, or about to be. Returns whether the room's page is asked for.
  bool draw(DrawContext& context, Gui& gui, const client::RoomView& room, bool taking_part);

 private:
  enum class State { Closed, Open, AskingToEnd };

  State state_ = State::Closed;
};

/// The question for a host who would end the match under way. Returns whether it was answered.
bool ask_to_end_match(DrawContext& context, Gui& gui);
/// Returns whether the player stays.
bool ask_to_leave_rated_set(DrawContext& context, Gui& gui);

}  // namespace tenwide::ui
