#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "client/ui/paint/geometry.hpp"

namespace tenwide::ui {

/// Gives each glyph's image a place in one square texture, row by row.
class GlyphAtlas {
 public:
  static constexpr unsigned kSide = 2048;

  struct Image {
    unsigned x = 0;
    unsigned y = 0;
    unsigned width = 0;
    unsigned height = 0;
    std::vector<std::uint8_t> rgba;
  };

  /// Sets the image's place, and returns it. Nothing if it does not fit.
  std::optional<Rect> add(Image image);
  /// An image has been refused.
  [[nodiscard]] bool full() const { return full_; }
  /// Those that the texture does not have yet.
  std::vector<Image> take_new_images() { return std::exchange(new_images_, {}); }

 private:
  struct Strip {
    unsigned top = 0;
    unsigned height = 0;
    unsigned used = 0;
  };

  std::vector<Strip> rows_;
  std::vector<Image> new_images_;
  bool full_ = false;
};

}  // namespace tenwide::ui
