#pragma once

namespace tenwide::ui {

/// What the sky and the music answer to.
struct Mood {
  bool in_game = false;
  int stage = 0;  ///< From 0: the levels gained, or without levels, the tens of lines cleared.
  bool danger = false;

  bool operator==(const Mood&) const = default;
};

}  // namespace tenwide::ui
