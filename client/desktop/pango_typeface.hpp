#pragma once

#include <memory>

#include "client/ui/paint/glyph_atlas.hpp"
#include "client/ui/paint/picture.hpp"

namespace tenwide::ui {

/// Text in the font of TENWIDE_FONT, or else WenQuanYi Micro Hei, with the system's other fonts for what that
/// lacks. A character that no font has is a box with its code point.
class PangoTypeface : public Typeface {
 public:
  /// Throws std::runtime_error if TENWIDE_FONT is not a font, or the system has none.
  PangoTypeface();
  ~PangoTypeface() override;

  const TextLine& measure(std::u32string_view characters, int size) override;
  std::span<const Glyph> glyphs(std::u32string_view characters, int size) override;

  /// Glyphs are blank once it is full.
  GlyphAtlas& atlas();
  /// Its atlas is full, or it holds hundreds of fonts, as after a window's corner has been dragged.
  [[nodiscard]] bool needs_clearing() const;
  /// Forgets every line, font and glyph, which spoils the pictures made so far.
  void clear();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tenwide::ui
