#include "client/browser/browser_platform.hpp"

#include <array>
#include <cstddef>
#include <utility>

#include "client/browser/host.hpp"
#include "client/ui/paint/sounds.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::browser {

void BrowserPlatform::set_full_screen(bool full_screen) {
  if (std::exchange(full_screen_, full_screen) != full_screen) host::set_full_screen(full_screen);
}

bool BrowserPlatform::touch_screen() const {
  return host::touch_screen();
}

void BrowserPlatform::set_clipboard(const std::string& utf8) {
  host::set_clipboard(utf8);
}

char32_t BrowserPlatform::legend_of(client::Key key) {
  const auto found = legends_.find(key);
  return found == legends_.end() ? 0 : found->second;
}

void BrowserPlatform::play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume) {
  // Loudness is heard on a curve.
  const float gain = static_cast<float>(volume * volume) / 10'000;
  if (volume > 0) host::play_sound(id, samples.data(), samples.size(), rate, gain);
}

void BrowserPlatform::play_music(const ui::Mood& mood, int volume) {
  music_.follow(mood, volume);
  if (music_.silent() || !host::music_wanted()) return;
  // About 46 ms, which is little work for one frame, and is enough for two.
  std::array<std::int16_t, 2048> samples{};
  music_.render(samples);
  host::queue_music(samples.data(), samples.size(), ui::kSampleRate);
}

bool BrowserPlatform::renew_glyphs() {
  const locale::Language language = ui::current_language();
  if (language_ == language && !typeface_.full()) return false;
  language_ = language;
  host::set_language(locale::tag_of(language));
  forget_glyphs();
  return true;
}

void BrowserPlatform::show(const ui::Picture& picture) {
  static_assert(
      sizeof(ui::Vertex) == 20 && offsetof(ui::Vertex, colour) == 8 && offsetof(ui::Vertex, texel) == 12,
      "site/renderer.js reads vertices in this layout");
  const ui::Colour backdrop = picture.backdrop;
  host::draw_triangles(picture.vertices.data(), picture.vertices.size(), size_.x, size_.y, backdrop.r,
                       backdrop.g, backdrop.b);
}

}  // namespace tenwide::browser
