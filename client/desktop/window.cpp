#include "client/desktop/window.hpp"

#include <SFML/Graphics.hpp>
#include <algorithm>
#include <chrono>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "client/desktop/event_source.hpp"
#include "client/desktop/pango_typeface.hpp"
#include "client/desktop/size_file.hpp"
#include "client/desktop/speaker.hpp"
#include "client/desktop/x11.hpp"

namespace tenwide::ui {
namespace {

/// A size is saved when it has lasted this long, and not at each step of a drag.
constexpr std::chrono::milliseconds kSettlingTime{500};

sf::Color colour_of(Colour colour) {
  return {colour.r, colour.g, colour.b, colour.a};
}

class SfmlWindow : public Window {
 public:
  explicit SfmlWindow(WindowOptions options) : options_(std::move(options)) {
    create();
#if SFML_VERSION_MAJOR >= 3
    const bool made = glyph_texture_.resize({GlyphAtlas::kSide, GlyphAtlas::kSide});
#else
    const bool made = glyph_texture_.create(GlyphAtlas::kSide, GlyphAtlas::kSide);
#endif
    if (!made) throw std::runtime_error("the graphics driver has no room for a texture of 2048 by 2048.");
  }

  ~SfmlWindow() override {
    if (resized_at_) save_window_size(*windowed_size_);
    x11_.detach();
  }

  [[nodiscard]] Vec size() const override {
    return {static_cast<float>(window_.getSize().x), static_cast<float>(window_.getSize().y)};
  }

  void set_full_screen(bool full_screen) override {
    if (full_screen == full_screen_) return;
    full_screen_ = full_screen;
    create();
    remade_ = true;
  }

  std::vector<InputEvent> poll() override {
    std::vector<InputEvent> events = source_.poll(window_, x11_.poll());
    // The keys that were down in the old window are never released in the new one.
    if (std::exchange(remade_, false)) {
      events.insert(events.begin(), {{InputEvent::Kind::FocusLost}, {InputEvent::Kind::FocusGained}});
    }
    remember_size();
    if (typeface_.needs_clearing()) {
      typeface_.clear();
      blank_ = cleared_ = true;
    }
    if (std::exchange(blank_, false)) events.push_back({InputEvent::Kind::Exposed});
    return events;
  }

  void show(const Picture& picture) override {
    x11_.set_caret(picture.caret);
    // A picture that lacks glyphs is made again after the next poll, unless an empty atlas was too small for
    // it.
    if (!std::exchange(cleared_, false) && typeface_.atlas().full()) return;
    upload_glyphs();
    vertices_.clear();
    for (const Vertex& vertex : picture.vertices) {
      vertices_.push_back(
          {{vertex.at.x, vertex.at.y}, colour_of(vertex.colour), {vertex.texel.x, vertex.texel.y}});
    }
    window_.setView(sf::View(sf::FloatRect({0, 0}, {size().x, size().y})));
    window_.clear(colour_of(picture.backdrop));
    std::size_t first = 0;
    for (const Picture::Batch& batch : picture.batches) {
      const sf::Texture* texture = batch.text_size == 0 ? nullptr : &glyph_texture_;
      window_.draw(&vertices_[first], batch.end - first, sf::PrimitiveType::Triangles, texture);
      first = batch.end;
    }
    window_.display();
  }

  const TextLine& measure(std::u32string_view characters, int size) override {
    return typeface_.measure(characters, size);
  }
  std::span<const Glyph> glyphs(std::u32string_view characters, int size) override {
    return typeface_.glyphs(characters, size);
  }

  std::string clipboard() override {
    const auto utf8 = sf::Clipboard::getString().toUtf8();
    return {utf8.begin(), utf8.end()};
  }
  void set_clipboard(const std::string& utf8) override {
    sf::Clipboard::setString(sf::String::fromUtf8(utf8.begin(), utf8.end()));
  }
  char32_t legend_of(client::Key key) override { return x11_.legend_of(key); }

  [[nodiscard]] bool audible() const override { return speaker_.audible(); }
  void play(int id, std::span<const std::int16_t> samples, unsigned rate, int volume) override {
    speaker_.play(id, samples, rate, volume);
  }
  void play_music(const Mood& mood, int volume) override { speaker_.play_music(mood, volume); }

 private:
  void upload_glyphs() {
    for (const GlyphAtlas::Image& image : typeface_.atlas().take_new_images()) {
#if SFML_VERSION_MAJOR >= 3
      glyph_texture_.update(image.rgba.data(), {image.width, image.height}, {image.x, image.y});
#else
      glyph_texture_.update(image.rgba.data(), image.width, image.height, image.x, image.y);
#endif
    }
  }

  void remember_size() {
    const auto now = std::chrono::steady_clock::now();
    if (!full_screen_ && size() != windowed_size_) {
      windowed_size_ = size();
      resized_at_ = now;
    }
    if (resized_at_ && now - *resized_at_ > kSettlingTime) {
      save_window_size(*windowed_size_);
      resized_at_.reset();
    }
  }

  /// The size that it last had, or else 16 by 9 and about two thirds of the screen's height; within the
  /// screen.
  sf::Vector2u choose_size(sf::Vector2u screen) {
    const sf::Vector2u smallest(sf::Vector2f(options_.smallest.x, options_.smallest.y));
    const unsigned height = std::max(screen.y * 2 / 3 / 120 * 120, smallest.y);
    sf::Vector2u size(height * 16 / 9, height);
    if (windowed_size_) size = sf::Vector2u(sf::Vector2f(windowed_size_->x, windowed_size_->y));
    size = {std::max(std::min(size.x, screen.x), smallest.x),
            std::max(std::min(size.y, screen.y), smallest.y)};
    windowed_size_ = Vec{static_cast<float>(size.x), static_cast<float>(size.y)};
    return size;
  }

  void create() {
    x11_.detach();
    sf::VideoMode mode = sf::VideoMode::getDesktopMode();
    const bool full = full_screen_;
    // Vertical sync stays off, since waiting for it would hold up the keys. SFML complains where it has none.
    std::stringbuf complaints;
    std::streambuf* const errors = sf::err().rdbuf(&complaints);
#if SFML_VERSION_MAJOR >= 3
    if (!full) mode.size = choose_size(mode.size);
    window_.create(mode, "Tenwide", full ? sf::State::Fullscreen : sf::State::Windowed);
    window_.setIcon({options_.icon_size, options_.icon_size}, options_.icon.data());
    const auto handle = window_.getNativeHandle();
#else
    if (!full) {
      const sf::Vector2u size = choose_size({mode.width, mode.height});
      mode = {size.x, size.y};
    }
    window_.create(mode, "Tenwide", full ? sf::Style::Fullscreen : sf::Style::Default);
    window_.setIcon(options_.icon_size, options_.icon_size, options_.icon.data());
    const auto handle = window_.getSystemHandle();
#endif
    sf::err().rdbuf(errors);
    x11_.attach(handle, options_.smallest);
    blank_ = true;
  }

  WindowOptions options_;
  X11 x11_;  // Before anything of SFML's, which aborts without a display.
  PangoTypeface typeface_;
  Speaker speaker_;
  sf::RenderWindow window_;
  sf::Texture glyph_texture_;
  EventSource source_;
  std::optional<Vec> windowed_size_ = load_window_size();
  std::optional<std::chrono::steady_clock::time_point> resized_at_;  // Until that size is saved.
  bool full_screen_ = false;
  bool remade_ = false;
  bool blank_ = true;
  bool cleared_ = false;
  std::vector<sf::Vertex> vertices_;
};

}  // namespace

std::unique_ptr<Window> open_window(WindowOptions options) {
  return std::make_unique<SfmlWindow>(std::move(options));
}

}  // namespace tenwide::ui
