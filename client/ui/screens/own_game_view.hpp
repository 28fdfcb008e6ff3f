#pragma once

#include <functional>
#include <string>

#include "client/ui/screens/game_input.hpp"
#include "client/ui/screens/scene_view.hpp"

namespace tenwide::ui {

/// A screen's own things beside its game: in a column in a wide window, and else in a strip over the field.
struct GameTools {
  float strip_height = 0;
  std::function<void(Rect)> draw;
};

/// A scene that the player steers, and the buttons that are shown with it.
struct OwnGameView {
  const Scene& scene;
  SceneView& view;
  GameInput& input;
  std::string lead;  ///< Comes before the status.
  std::string button_label;
  Intent open_chat = {};  ///< In a match, it gets a button of its own.
  GameTools tools = {};   ///< Only for a game of one seat.
};

/// Fills the window with the game, its status, its button and any on-screen controls, and tells the input
/// where they are. Returns whether the button was pressed.
bool draw_own_game(DrawContext& context, Gui& gui, const OwnGameView& game);

}  // namespace tenwide::ui
