#include "client/ui/paint/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tenwide::ui {
namespace {

/// The edge of a rounded rectangle, `inset` pixels inside it, with as many points whatever the inset.
std::vector<Vec> ring_of(Rect rect, float radius, float inset) {
  radius = std::min({radius, rect.w / 2, rect.h / 2});
  const int steps = std::clamp(static_cast<int>(std::sqrt(radius) * 1.5F), 1, 10);
  const float reach = std::max(radius - inset, 0.F);
  const Rect hubs = rect.inset(inset + reach);
  const std::array<Vec, 4> centres{
      {{hubs.right(), hubs.bottom()}, {hubs.x, hubs.bottom()}, {hubs.x, hubs.y}, {hubs.right(), hubs.y}}};
  std::vector<Vec> points;
  float quarter = 0;
  for (const Vec centre : centres) {
    for (int step = 0; step <= steps; ++step) {
      const float angle =
          (quarter + static_cast<float>(step) / static_cast<float>(steps)) * std::numbers::pi_v<float> / 2;
      points.push_back(centre + Vec{std::cos(angle), std::sin(angle)} * reach);
    }
    ++quarter;
  }
  return points;
}

Vec outward_normal(Vec from, Vec to) {
  const Vec along = to - from;
  return Vec{along.y, -along.x} * (1 / std::max(std::hypot(along.x, along.y), 0.001F));
}

}  // namespace

void Canvas::begin(Vec pixels) {
  // A cell of the classic panel, 24 units, is then a whole number of pixels.
  constexpr float kCell = 24;
  const float fitting = std::min(pixels.x / kPanelSize.x, pixels.y / kPanelSize.y);
  scale_ = std::max(std::floor(fitting * kCell + 0.001F), 1.F) / kCell;
  pixels_ = pixels;
  picture_.backdrop = theme::kBackdrop;
  picture_.vertices.clear();
  picture_.batches.clear();
  picture_.caret.reset();
}

float Canvas::whole(float units) const {
  return std::max(std::floor(units * scale_ + 0.001F), 1.F) / scale_;
}

Rect Canvas::aligned(Rect rect) const {
  return {std::round(rect.x * scale_) / scale_, std::round(rect.y * scale_) / scale_, rect.w, rect.h};
}

Rect Canvas::to_pixels(Rect rect) const {
  const float x = std::round(rect.x * scale_);
  const float y = std::round(rect.y * scale_);
  return {x, y, std::round(rect.right() * scale_) - x, std::round(rect.bottom() * scale_) - y};
}

void Canvas::triangle(int text_size, const Vertex& a, const Vertex& b, const Vertex& c) {
  if (hidden_) return;
  if (picture_.batches.empty() || picture_.batches.back().text_size != text_size) {
    picture_.batches.push_back({text_size, 0});
  }
  picture_.vertices.push_back(a);
  picture_.vertices.push_back(b);
  picture_.vertices.push_back(c);
  picture_.batches.back().end = picture_.vertices.size();
}

void Canvas::quad(int text_size, Rect pixels, Colour top, Colour bottom, Rect texels) {
  const Vertex first{{pixels.x, pixels.y}, top, {texels.x, texels.y}};
  const Vertex opposite{{pixels.right(), pixels.bottom()}, bottom, {texels.right(), texels.bottom()}};
  triangle(text_size, first, {{pixels.right(), pixels.y}, top, {texels.right(), texels.y}}, opposite);
  triangle(text_size, first, opposite, {{pixels.x, pixels.bottom()}, bottom, {texels.x, texels.bottom()}});
}

void Canvas::fan(std::span<const Vec> corners, Colour colour) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    triangle(0, {corners[0], colour}, {corners[i - 1], colour}, {corners[i], colour});
  }
}

void Canvas::band(std::span<const Vec> inner, Colour inner_colour, std::span<const Vec> outer,
                  Colour outer_colour) {
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const std::size_t next = (i + 1) % inner.size();
    triangle(0, {inner[i], inner_colour}, {outer[i], outer_colour}, {outer[next], outer_colour});
    triangle(0, {inner[i], inner_colour}, {outer[next], outer_colour}, {inner[next], inner_colour});
  }
}

void Canvas::gradient(Rect rect, Colour top, Colour bottom) {
  const Rect pixels = to_pixels(rect);
  if (pixels.w > 0 && pixels.h > 0) quad(0, pixels, top, bottom);
}

void Canvas::chamfered(Rect rect, float corner, Colour top, Colour bottom) {
  const Rect box = to_pixels(rect);
  // The quarter keeps the slopes off the pixels' centres, so that all four corners come out alike.
  const float cut = std::round(corner * scale_) + 0.25F;
  const std::array<Vertex, 8> corners{{{{box.x, box.y + cut}, top},
                                       {{box.x + cut, box.y}, top},
                                       {{box.right() - cut, box.y}, top},
                                       {{box.right(), box.y + cut}, top},
                                       {{box.right(), box.bottom() - cut}, bottom},
                                       {{box.right() - cut, box.bottom()}, bottom},
                                       {{box.x + cut, box.bottom()}, bottom},
                                       {{box.x, box.bottom() - cut}, bottom}}};
  for (std::size_t i = 2; i < corners.size(); ++i) triangle(0, corners[0], corners[i - 1], corners[i]);
}

// Curves and slopes are smoothed by a fringe one pixel wide that fades to nothing.
void Canvas::rounded(Rect rect, float radius, Colour colour) {
  const Rect pixels = to_pixels(rect);
  if (pixels.w <= 0 || pixels.h <= 0) return;
  const auto inner = ring_of(pixels, radius * scale_, 0.5F);
  fan(inner, colour);
  band(inner, colour, ring_of(pixels, radius * scale_, -0.5F), colour.faded(0));
}

void Canvas::outline(Rect rect, float radius, float thickness, Colour colour) {
  const Rect pixels = to_pixels(rect);
  const float width = std::max(std::round(thickness * scale_), 1.F);
  const auto ring = [&](float inset) { return ring_of(pixels, radius * scale_, inset); };
  const auto outer = ring(0.5F);
  const auto inner = ring(width - 0.5F);
  band(outer, colour, ring(-0.5F), colour.faded(0));
  if (width > 1) band(inner, colour, outer, colour);
  band(ring(width + 0.5F), colour.faded(0), inner, colour);
}

void Canvas::polygon(std::initializer_list<Vec> corners, Colour colour) {
  const std::span<const Vec> points(corners);
  std::vector<Vec> inner;
  std::vector<Vec> outer;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec before = outward_normal(points[(i + points.size() - 1) % points.size()], points[i]);
    const Vec after = outward_normal(points[i], points[(i + 1) % points.size()]);
    const Vec mitre = (before + after) * (0.5F / std::max(1 + before.x * after.x + before.y * after.y, 0.3F));
    inner.push_back(points[i] * scale_ - mitre);
    outer.push_back(points[i] * scale_ + mitre);
  }
  fan(inner, colour);
  band(inner, colour, outer, colour.faded(0));
}

void Canvas::line(Vec from, Vec to, float thickness, Colour colour) {
  const Vec side = outward_normal(from, to) * (thickness / 2);
  polygon({from + side, to + side, to - side, from - side}, colour);
}

}  // namespace tenwide::ui
