#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "client/browser/system_typeface.hpp"
#include "client/ui/paint/music.hpp"
#include "client/ui/platform.hpp"
#include "common/locale/language.hpp"

namespace tenwide::browser {

/// The page's canvas, with its fonts, keyboard, clipboard and sound.
class BrowserPlatform : public ui::Platform {
 public:
  BrowserPlatform(ui::Vec size, float pixel_ratio) : size_(size), pixel_ratio_(pixel_ratio) {}

  const ui::TextLine& measure(std::u32string_view characters, int size) override {
    return typeface_.measure(characters, size);
  }
  std::span<const ui::Glyph> glyphs(std::u32string_view characters, int size) override {
    return typeface_.glyphs(characters, size);
  }

  [[nodiscard]] ui::Vec size() const override { return size_; }
  void set_full_screen(bool full_screen) override;
  [[nodiscard]] bool touch_screen() const override;
  [[nodiscard]] float pixel_ratio() const override { return pixel_ratio_; }
  /// A page may not read the clipboard. Text fields are input elements, into which the browser pastes.
  std::string clipboard() override { return {}; }
  void set_clipboard(const std::string& utf8) override;
  char32_t legend_of(client::Key key) override;
  void play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume) override;
  void play_music(const ui::Mood& mood, int volume) override;

  void resize(ui::Vec size, float pixel_ratio) {
    size_ = size;
    pixel_ratio_ = pixel_ratio;
  }
  /// The browser has entered or left full screen, whether it was asked to or not.
  void note_full_screen(bool full_screen) { full_screen_ = full_screen; }
  void note_legend(client::Key key, char32_t legend) { legends_[key] = legend; }
  void forget_glyphs() { typeface_ = {}; }

  /// Forgets the glyphs if the atlas is full or they are another language's, and returns whether it did.
  bool renew_glyphs();
  void show(const ui::Picture& picture);

 private:
  ui::Vec size_;
  float pixel_ratio_;
  SystemTypeface typeface_;
  ui::Music music_;
  std::optional<locale::Language> language_;
  std::map<client::Key, char32_t> legends_;
  bool full_screen_ = false;
};

}  // namespace tenwide::browser
