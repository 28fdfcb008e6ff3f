#pragma once

#include <string>

namespace tenwide::ui {

/// A game, a room, or with neither, each game of a player's.
struct WatchTarget {
  std::string player;  ///< With a game or a room, whose field is the large one.
  std::string game;    ///< Its id. It may be over.
  std::string room;    ///< Its name or its code.
};

}  // namespace tenwide::ui
