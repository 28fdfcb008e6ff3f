#pragma once

#include <string>
#include <vector>

#include "client/ui/paint/line_cache.hpp"
#include "client/ui/platform.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::test {

/// A platform with no display. A glyph's texels are its character, so text can be read back from a picture.
class HeadlessPlatform : public ui::Platform {
 public:
  const ui::TextLine& measure(std::u32string_view characters, int size) override {
    return laid_out(characters, size).line;
  }
  std::span<const ui::Glyph> glyphs(std::u32string_view characters, int size) override {
    return laid_out(characters, size).glyphs;
  }

  [[nodiscard]] ui::Vec size() const override { return pixels; }
  void set_full_screen(bool wanted) override { full_screen = wanted; }
  [[nodiscard]] bool touch_screen() const override { return touch; }
  [[nodiscard]] float pixel_ratio() const override { return ratio; }
  std::string clipboard() override { return copied; }
  void set_clipboard(const std::string& utf8) override { copied = utf8; }
  char32_t legend_of(client::Key /*key*/) override { return 0; }
  void play(int id, std::span<const std::int16_t> /*samples*/, unsigned /*rate*/, int /*volume*/) override {
    sounds.push_back(id);
  }
  void play_music(const ui::Mood& mood, int volume) override {
    music_mood = mood;
    music_volume = volume;
  }

  ui::Vec pixels{1280, 720};
  bool full_screen = false;
  bool touch = false;
  float ratio = 1;
  std::string copied;
  std::vector<int> sounds;
  ui::Mood music_mood;
  int music_volume = 0;

 private:
  struct LaidOut {
    ui::TextLine line;
    std::vector<ui::Glyph> glyphs;
  };

  /// Kept as the real window keeps them, so that the frame benchmark pays for the look-up.
  const LaidOut& laid_out(std::u32string_view characters, int size) {
    return lines_.get(characters, size, [&] {
      const auto height = static_cast<float>(size);
      LaidOut made;
      float& pen = made.line.width;
      for (const std::size_t end : text::cluster_ends(characters)) {
        const float left = pen;
        while (made.glyphs.size() < end) {
          const char32_t character = characters[made.glyphs.size()];
          const float width = character >= 0x2E80 ? height : height / 2;
          made.glyphs.push_back({{pen, -height, width, height}, {static_cast<float>(character), 0, 1, 1}});
          pen += width;
        }
        made.line.clusters.push_back({end, left, pen});
      }
      return made;
    });
  }

  ui::LineCache<LaidOut> lines_;
};

}  // namespace tenwide::test
