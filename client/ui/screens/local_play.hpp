#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/own_game_view.hpp"

namespace tenwide::ui {

Scene local_scene(const rules::Board& board, std::string_view name = {});

/// A few words on a plate in the upper half of a field, clear of a new piece.
void draw_field_note(Canvas& canvas, Rect field, const std::string& words, Colour colour);
/// Nothing is drawn for an empty label.
void draw_key_cap(Canvas& canvas, Rect rect, const std::string& label);
/// The first of a command's keys, but for Escape, which leaves. Empty if it has none.
std::string first_key_label(const DrawContext& context, client::Command command);

/// The input, the effects and the picture of a game that no server hears of.
class LocalPlay {
 public:
  GameInput::InputResult take(Context& context, const InputEvent& event) {
    return input_.take(context, event);
  }
  /// For a screen that Pause leaves. Returns whether the event was used up.
  bool take_or_leave(Context& context, const InputEvent& event) {
    const GameInput::InputResult taken = take(context, event);
    if (taken.command == client::Command::Pause) context.pop();
    return taken.used;
  }
  /// `board` is the game's own, which changes in place. The game must be the same each time.
  void update(Context& context, client::Controllable& game, const rules::Board& board, bool active = true);
  /// Returns whether the player asks to leave, by the game's own button or by going back.
  bool draw(DrawContext& context, Gui& gui, const Scene& scene, std::string lead, std::string button_label,
            GameTools tools = {});

  [[nodiscard]] Rect field() const { return input_.field(); }
  /// After a jump in time, nothing is new.
  void forget() { view_.forget(); }

 private:
  GameInput input_;
  SceneView view_;
  std::optional<rules::Placement> falling_;
  int locks_ = 0;
  std::pair<int, int> garbage_;  // The rows that are pending, and those of them that are due.
};

}  // namespace tenwide::ui
