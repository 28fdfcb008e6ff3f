#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "client/ui/platform/desktop.hpp"

namespace tenwide::test {

/// A desktop with no display. A glyph's texels are its character, so text can be read back from a picture.
class PaperDesktop : public ui::Desktop {
 public:
  ui::Glyph glyph(char32_t character, int size) override {
    const auto height = static_cast<float>(size);
    const float width = character >= 0x2E80 ? height : height / 2;
    const ui::Glyph made{width, {0, -height, width, height}, {static_cast<float>(character), 0, 1, 1}};
    // Kept as the real window keeps them, so that the frame benchmark pays for the look-up.
    return glyphs_.try_emplace(std::uint64_t{character} << 32 | static_cast<unsigned>(size), made)
        .first->second;
  }

  [[nodiscard]] ui::Vec size() const override { return pixels; }
  void set_full_screen(bool wanted) override { full_screen = wanted; }
  std::string clipboard() override { return copied; }
  void set_clipboard(const std::string& utf8) override { copied = utf8; }
  char32_t legend_of(client::Key /*key*/) override { return 0; }
  void play(int id, std::span<const std::int16_t> /*samples*/, unsigned /*rate*/, int /*volume*/) override {
    sounds.push_back(id);
  }

  ui::Vec pixels{1280, 720};
  bool full_screen = false;
  std::string copied;
  std::vector<int> sounds;

 private:
  std::unordered_map<std::uint64_t, ui::Glyph> glyphs_;
};

}  // namespace tenwide::test
