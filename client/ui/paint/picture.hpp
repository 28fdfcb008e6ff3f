#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/ui/paint/geometry.hpp"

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
  std::optional<Rect> caret;  ///< While a text field has the keys. An input method is offered only then.

  bool operator==(const Picture&) const = default;
};

/// What a reader takes for one character, and its place in a line.
struct Cluster {
  std::size_t end = 0;  ///< The index of the character after it.
  float left = 0;
  float right = 0;
  bool right_to_left = false;
};

struct TextLine {
  float width = 0;
  std::vector<Cluster> clusters;  ///< In the order of the text, which need not be from left to right.
};

struct Glyph {
  Rect bounds;  ///< From the left end of the line's baseline.
  Rect texels;
  bool coloured = false;  ///< It has colours of its own, as an emoji does.
};

/// Lays out one line of text in any script. Lengths are in pixels, and a result lasts until the next call.
class Typeface {
 public:
  virtual ~Typeface() = default;
  virtual const TextLine& measure(std::u32string_view characters, int size) = 0;
  /// From left to right.
  virtual std::span<const Glyph> glyphs(std::u32string_view characters, int size) = 0;
};

}  // namespace tenwide::ui
