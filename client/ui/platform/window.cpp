#include "client/ui/platform/window.hpp"

#include <SFML/Graphics.hpp>
#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "client/ui/platform/event_source.hpp"
#include "client/ui/platform/font_file.hpp"
#include "client/ui/platform/speaker.hpp"
#include "client/ui/platform/x11.hpp"

namespace tenwide::ui {
namespace {

/// Each size of text has a texture, and dragging a window's corner passes through hundreds of sizes.
constexpr std::size_t kMostTextSizes = 48;

template <typename Number>
Rect rect_of(const sf::Rect<Number>& rect) {
  const sf::FloatRect real(rect);
#if SFML_VERSION_MAJOR >= 3
  return {real.position.x, real.position.y, real.size.x, real.size.y};
#else
  return {real.left, real.top, real.width, real.height};
#endif
}

sf::Color colour_of(Colour colour) {
  return {colour.r, colour.g, colour.b, colour.a};
}

class SfmlWindow : public Window {
 public:
  explicit SfmlWindow(WindowOptions options) : options_(std::move(options)) {
    load_font();
    create();
  }

  [[nodiscard]] Vec size() const override {
    return {static_cast<float>(window_.getSize().x), static_cast<float>(window_.getSize().y)};
  }

  void set_full_screen(bool full_screen) override {
    if (full_screen == full_screen_) return;
    if (full_screen) windowed_size_ = window_.getSize();
    full_screen_ = full_screen;
    create();
    remade_ = true;
  }

  std::vector<Event> poll() override {
    std::vector<Event> events = source_.poll(window_, x11_.poll());
    // The keys that were down in the old window are never released in the new one.
    if (std::exchange(remade_, false)) {
      events.insert(events.begin(), {{Event::Kind::FocusLost}, {Event::Kind::FocusGained}});
    }
    if (text_sizes_.size() > kMostTextSizes && !events.empty()) {
      load_font();
      blank_ = true;
    }
    if (std::exchange(blank_, false)) events.push_back({Event::Kind::Exposed});
    return events;
  }

  void show(const Picture& picture) override {
    vertices_.clear();
    for (const Vertex& vertex : picture.vertices) {
      vertices_.push_back(
          {{vertex.at.x, vertex.at.y}, colour_of(vertex.colour), {vertex.texel.x, vertex.texel.y}});
    }
    window_.setView(sf::View(sf::FloatRect({0, 0}, {size().x, size().y})));
    window_.clear(colour_of(picture.backdrop));
    std::size_t first = 0;
    for (const Picture::Batch& batch : picture.batches) {
      const sf::Texture* texture =
          batch.text_size == 0 ? nullptr : &font_.getTexture(static_cast<unsigned>(batch.text_size));
      window_.draw(&vertices_[first], batch.end - first, sf::PrimitiveType::Triangles, texture);
      first = batch.end;
    }
    window_.display();
  }

  Glyph glyph(char32_t character, int size) override {
    const auto [known, fresh] =
        glyphs_.try_emplace(std::uint64_t{character} << 32 | static_cast<unsigned>(size));
    if (fresh) {
      const sf::Glyph& made = font_.getGlyph(character, static_cast<unsigned>(size), false);
      known->second = {made.advance, rect_of(made.bounds), rect_of(made.textureRect)};
      text_sizes_.insert(size);
    }
    return known->second;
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

 private:
  void load_font() {
#if SFML_VERSION_MAJOR >= 3
    const bool loaded = font_.openFromFile(font_file_);
#else
    const bool loaded = font_.loadFromFile(font_file_);
#endif
    if (!loaded) throw std::runtime_error("cannot read " + font_file_ + " as a font.");
    glyphs_.clear();
    text_sizes_.clear();
  }

  /// 16 by 9, and about two thirds of the screen's height.
  [[nodiscard]] sf::Vector2u usual_size(sf::Vector2u screen) const {
    const unsigned height =
        std::max(screen.y * 2 / 3 / 120 * 120, static_cast<unsigned>(options_.smallest.y));
    return {std::min(height * 16 / 9, screen.x), height};
  }

  void create() {
    sf::VideoMode mode = sf::VideoMode::getDesktopMode();
    const bool full = full_screen_;
    // Vertical sync stays off, since waiting for it would hold up the keys. SFML complains where it has none.
    std::stringbuf complaints;
    std::streambuf* const errors = sf::err().rdbuf(&complaints);
#if SFML_VERSION_MAJOR >= 3
    if (!full) mode.size = windowed_size_.x > 0 ? windowed_size_ : usual_size(mode.size);
    window_.create(mode, "Tenwide", full ? sf::State::Fullscreen : sf::State::Windowed);
    window_.setIcon({options_.icon_size, options_.icon_size}, options_.icon.data());
    const auto handle = window_.getNativeHandle();
#else
    if (!full) {
      const sf::Vector2u size = windowed_size_.x > 0 ? windowed_size_ : usual_size({mode.width, mode.height});
      mode = {size.x, size.y};
    }
    window_.create(mode, "Tenwide", full ? sf::Style::Fullscreen : sf::Style::Default);
    window_.setIcon(options_.icon_size, options_.icon_size, options_.icon.data());
    const auto handle = window_.getSystemHandle();
#endif
    sf::err().rdbuf(errors);
    x11_.attach(handle, options_.smallest, EventSource::needs_x11_keys());
    blank_ = true;
  }

  WindowOptions options_;
  X11 x11_;  // Before anything of SFML's, which aborts without a display.
  std::string font_file_ = find_font_file();
  Speaker speaker_;
  sf::RenderWindow window_;
  sf::Font font_;
  EventSource source_;
  sf::Vector2u windowed_size_;
  bool full_screen_ = false;
  bool remade_ = false;
  bool blank_ = true;
  std::vector<sf::Vertex> vertices_;
  std::unordered_map<std::uint64_t, Glyph> glyphs_;
  std::set<int> text_sizes_;
};

}  // namespace

std::unique_ptr<Window> open_window(WindowOptions options) {
  return std::make_unique<SfmlWindow>(std::move(options));
}

}  // namespace tenwide::ui
