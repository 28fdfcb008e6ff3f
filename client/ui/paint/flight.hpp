#pragma once

#include <optional>

#include "client/ui/paint/canvas.hpp"
#include "common/base/millis.hpp"

namespace tenwide::ui {

/// An attack on its way across the screen. It lands before its garbage can rise.
struct Flight {
  static constexpr Millis kInTheAir = 440;
  static constexpr Millis kShownFor = 1100;

  std::optional<Vec> from;  ///< Without it, the number only appears where it lands.
  Vec to;
  int rows = 0;
  Colour colour;
  float size = 14;    ///< Of its number.
  bool stays = true;  ///< Otherwise the number goes once it has landed.
};

/// Returns how soon it will look different, if it will. With reduced motion, its whole path is shown at once.
std::optional<Millis> draw_flight(Canvas& canvas, const Flight& flight, Millis age, bool reduced_motion);

}  // namespace tenwide::ui
