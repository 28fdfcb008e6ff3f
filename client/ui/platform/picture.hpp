#pragma once

#include <cstddef>
#include <vector>

#include "client/ui/platform/geometry.hpp"

namespace tenwide::ui {

struct Vertex {
  Vec at;
  Colour colour;
  Vec texel;

  bool operator==(const Vertex&) const = default;
};

/// One frame as triangles, in pixels and in the order that they are drawn.
struct Picture {
  /// The vertices from the end of the batch before up to `end`.
  struct Batch {
    int text_size = 0;  ///< The size of the glyphs that texture it, or 0 for plain colour.
    std::size_t end = 0;

    bool operator==(const Batch&) const = default;
  };

  Colour backdrop;
  std::vector<Vertex> vertices;
  std::vector<Batch> batches;

  bool operator==(const Picture&) const = default;
};

struct Glyph {
  float advance = 0;
  Rect bounds;  ///< From the pen on the baseline.
  Rect texels;
};

class Typeface {
 public:
  virtual ~Typeface() = default;
  /// `size` is in pixels.
  virtual Glyph glyph(char32_t character, int size) = 0;
};

}  // namespace tenwide::ui
