#pragma once

#include <algorithm>
#include <cstdint>

namespace tenwide::ui {

struct Vec {
  float x = 0;
  float y = 0;

  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, float by) { return {a.x * by, a.y * by}; }
  bool operator==(const Vec&) const = default;
};

/// y grows downward.
struct Rect {
  float x = 0;
  float y = 0;
  float w = 0;
  float h = 0;

  [[nodiscard]] constexpr float right() const { return x + w; }
  [[nodiscard]] constexpr float bottom() const { return y + h; }
  [[nodiscard]] constexpr Vec centre() const { return {x + w / 2, y + h / 2}; }
  [[nodiscard]] constexpr bool contains(Vec p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }

  [[nodiscard]] constexpr Rect inset(float dx, float dy) const {
    return {x + dx, y + dy, w - 2 * dx, h - 2 * dy};
  }
  [[nodiscard]] constexpr Rect inset(float by) const { return inset(by, by); }
  [[nodiscard]] constexpr Rect moved(float dx, float dy) const { return {x + dx, y + dy, w, h}; }
  /// In the middle, and no larger than this one.
  [[nodiscard]] constexpr Rect centred(float width, float height) const {
    return inset((w - std::min(w, width)) / 2, (h - std::min(h, height)) / 2);
  }
  /// The part between the top and the bottom of `band`. If there is none, a line on the nearer of those.
  [[nodiscard]] constexpr Rect clipped_to(Rect band) const {
    const float top = std::min(std::max(y, band.y), band.bottom());
    return {x, top, w, std::max(std::min(bottom(), band.bottom()) - top, 0.F)};
  }
  /// One of `count` equal columns with `gap` between them.
  [[nodiscard]] constexpr Rect column(int index, int count, float gap) const {
    const float each = (w + gap) / static_cast<float>(count);
    return {x + each * static_cast<float>(index), y, each - gap, h};
  }

  /// One of the cells that fill it from the top, row by row, with `gap` between them.
  [[nodiscard]] constexpr Rect cell(int index, int columns, float height, float gap) const {
    const int line = index / columns;
    return Rect{x, y + (height + gap) * static_cast<float>(line), w, height}.column(index % columns, columns,
                                                                                    gap);
  }

  /// Each of these takes a strip, and a gap after it, off one side.
  constexpr Rect cut_top(float size, float gap = 0) {
    const Rect strip{x, y, w, size};
    y += size + gap;
    h -= size + gap;
    return strip;
  }
  constexpr Rect cut_bottom(float size, float gap = 0) {
    const Rect strip{x, bottom() - size, w, size};
    h -= size + gap;
    return strip;
  }
  constexpr Rect cut_left(float size, float gap = 0) {
    const Rect strip{x, y, size, h};
    x += size + gap;
    w -= size + gap;
    return strip;
  }
  constexpr Rect cut_right(float size, float gap = 0) {
    const Rect strip{right() - size, y, size, h};
    w -= size + gap;
    return strip;
  }

  bool operator==(const Rect&) const = default;
};

struct Colour {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  [[nodiscard]] constexpr Colour faded(float share) const {
    return {r, g, b, static_cast<std::uint8_t>(static_cast<float>(a) * std::clamp(share, 0.F, 1.F))};
  }
  [[nodiscard]] constexpr Colour mixed(Colour other, float share) const {
    const auto mix = [share](float from, float to) {
      return static_cast<std::uint8_t>(from + (to - from) * share);
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), a};
  }

  bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

}  // namespace tenwide::ui
