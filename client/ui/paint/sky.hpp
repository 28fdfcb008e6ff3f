#pragma once

#include "client/ui/mood.hpp"
#include "client/ui/paint/canvas.hpp"

namespace tenwide::ui {

/// The light behind everything: ten columns under a gradient. Play changes its colour and their height.
struct Sky {
  Colour high;      ///< At the top of the window.
  Colour low;       ///< Of the columns.
  float reach = 0;  ///< The share of the window's height that the outer columns have.

  static Sky of(const Mood& mood);
  [[nodiscard]] Sky mixed(const Sky& other, float share) const;
  void draw(Canvas& canvas) const;

  bool operator==(const Sky&) const = default;
};

}  // namespace tenwide::ui
