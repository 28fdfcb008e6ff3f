#pragma once

#include <vector>

#include "client/ui/paint/element.hpp"

namespace tenwide::browser {

/// Keeps the page's labelled elements like the game's, by telling it what has changed.
class Mirror {
 public:
  void update(const std::vector<ui::Element>& elements);

 private:
  std::vector<ui::Element> told_;
};

}  // namespace tenwide::browser
