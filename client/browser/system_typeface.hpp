#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/glyph_atlas.hpp"
#include "client/ui/paint/line_cache.hpp"
#include "client/ui/paint/picture.hpp"

namespace tenwide::browser {

/// Text in the fonts of the visitor's system. The browser is asked about a piece of text only once.
class SystemTypeface : public ui::Typeface {
 public:
  SystemTypeface();

  const ui::TextLine& measure(std::u32string_view characters, int size) override;
  std::span<const ui::Glyph> glyphs(std::u32string_view characters, int size) override;

  /// Some glyph has been left out.
  [[nodiscard]] bool full() const { return atlas_.full(); }

 private:
  /// Small text is placed to a third of a pixel, with an image for each third.
  static constexpr int kPhases = 3;

  struct PlacedRun {
    std::size_t begin = 0;
    std::size_t end = 0;
    float left = 0;
  };

  struct LaidOutLine {
    ui::TextLine line;
    bool right_to_left = false;
    std::vector<PlacedRun> runs;    ///< From left to right.
    std::vector<ui::Glyph> glyphs;  ///< Empty until it is drawn, since many lines are only measured.
  };

  using RunImages = std::array<std::optional<std::vector<ui::Glyph>>, std::size_t{2} * kPhases>;

  float width_of(std::u32string_view characters, int size);
  float advance_of(std::u32string_view characters, const PlacedRun& run, int size);
  LaidOutLine lay_out(std::u32string_view characters, int size);
  LaidOutLine& laid_out(std::u32string_view characters, int size);
  std::vector<ui::Glyph> draw(std::u32string_view run, int size, bool right_to_left, float offset);

  ui::LineCache<float> widths_;
  ui::LineCache<LaidOutLine> lines_;
  ui::LineCache<RunImages> images_;
  ui::GlyphAtlas atlas_;
};

}  // namespace tenwide::browser
