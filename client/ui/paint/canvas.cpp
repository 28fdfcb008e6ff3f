#include "client/ui/paint/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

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

/// A cell of the classic panel, 24 units, is then a whole number of pixels.
float scale_for(Vec pixels, Vec units, float most) {
  constexpr float kCell = 24;
  const float fitting = std::min({pixels.x / units.x, pixels.y / units.y, most});
  return std::max(std::floor(fitting * kCell + 0.001F), 1.F) / kCell;
}

float usual_scale(Vec pixels) {
  return scale_for(pixels, kPanelSize, pixels.x);
}

Colour colour_between(Colour from, Colour to, float share) {
  Colour mix = from.mixed(to, share);
  mix.a = static_cast<std::uint8_t>(std::lerp(static_cast<float>(from.a), static_cast<float>(to.a), share));
  return mix;
}

/// A triangle has at most five corners after two cuts.
struct CutShape {
  std::array<Vertex, 5> corners;
  std::size_t count = 0;
};

/// The part below the line at `y`, or with a `side` of -1, above it.
CutShape cut_at(const CutShape& shape, float y, float side) {
  CutShape kept;
  const auto keep = [&](const Vertex& corner) {
    if (kept.count < kept.corners.size()) kept.corners[kept.count++] = corner;
  };
  for (std::size_t i = 0; i < shape.count; ++i) {
    const Vertex& from = shape.corners[i];
    const Vertex& to = shape.corners[(i + 1) % shape.count];
    const bool inside = (from.at.y - y) * side >= 0;
    if (inside) keep(from);
    if (inside == ((to.at.y - y) * side >= 0)) continue;
    const float share = (y - from.at.y) / (to.at.y - from.at.y);
    keep({{std::lerp(from.at.x, to.at.x, share), y}, colour_between(from.colour, to.colour, share)});
  }
  return kept;
}

}  // namespace

void Canvas::enlarge(Vec least) {
  const float readable = display_.pixel_ratio * (display_.touch ? 1.15F : 1);
  scale_ = std::max(usual_scale(pixels_), scale_for(pixels_, least, readable));
}

void Canvas::begin(Vec pixels, DisplayTraits display) {
  scale_ = usual_scale(pixels);
  pixels_ = pixels;
  display_ = display;
  if (recorder_ != nullptr) recorder_->clear();
  picture_.backdrop = theme::kBackdrop;
  picture_.vertices.clear();
  picture_.batches.clear();
  picture_.caret.reset();
}

void Canvas::fade_and_shift(std::size_t first, float opacity, float to_right) {
  const float pixels = std::round(to_right * scale_);
  for (Vertex& vertex : std::span(picture_.vertices).subspan(first)) {
    vertex.at.x += pixels;
    vertex.colour = vertex.colour.faded(opacity);
  }
}

float Canvas::finger_sized(float height) const {
  return touch() ? std::max(height, area().h < kPanelSize.y - 1 ? 34.F : 40.F) : height;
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

void Canvas::triangle(const Vertex& a, const Vertex& b, const Vertex& c) {
  if (!clip_) return add_triangle(0, a, b, c);
  const auto [top, bottom] = std::minmax({a.at.y, b.at.y, c.at.y});
  if (top >= clip_->y && bottom <= clip_->bottom()) return add_triangle(0, a, b, c);
  const CutShape shape = cut_at(cut_at({{a, b, c}, 3}, clip_->y, 1), clip_->bottom(), -1);
  for (std::size_t i = 2; i < shape.count; ++i)
    add_triangle(0, shape.corners[0], shape.corners[i - 1], shape.corners[i]);
}

void Canvas::add_triangle(int text_size, const Vertex& a, const Vertex& b, const Vertex& c) {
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
  if (clip_ && (pixels.y < clip_->y || pixels.bottom() > clip_->bottom())) {
    const Rect shown = pixels.clipped_to(*clip_);
    if (shown.h <= 0) return;
    const float from = (shown.y - pixels.y) / pixels.h;
    const float to = (shown.bottom() - pixels.y) / pixels.h;
    texels = {texels.x, texels.y + texels.h * from, texels.w, texels.h * (to - from)};
    bottom = colour_between(std::exchange(top, colour_between(top, bottom, from)), bottom, to);
    pixels = shown;
  }
  const Vertex first{{pixels.x, pixels.y}, top, {texels.x, texels.y}};
  const Vertex opposite{{pixels.right(), pixels.bottom()}, bottom, {texels.right(), texels.bottom()}};
  add_triangle(text_size, first, {{pixels.right(), pixels.y}, top, {texels.right(), texels.y}}, opposite);
  add_triangle(text_size, first, opposite,
               {{pixels.x, pixels.bottom()}, bottom, {texels.x, texels.bottom()}});
}

void Canvas::fan(std::span<const Vec> corners, Colour colour) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    triangle({corners[0], colour}, {corners[i - 1], colour}, {corners[i], colour});
  }
}

void Canvas::band(std::span<const Vec> inner, Colour inner_colour, std::span<const Vec> outer,
                  Colour outer_colour) {
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const std::size_t next = (i + 1) % inner.size();
    triangle({inner[i], inner_colour}, {outer[i], outer_colour}, {outer[next], outer_colour});
    triangle({inner[i], inner_colour}, {outer[next], outer_colour}, {inner[next], inner_colour});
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
  for (std::size_t i = 2; i < corners.size(); ++i) triangle(corners[0], corners[i - 1], corners[i]);
}

// Curves and slopes are smoothed by a fringe one pixel wide that fades to nothing.
void Canvas::rounded(Rect rect, float radius, Colour top, Colour bottom) {
  const Rect pixels = to_pixels(rect);
  if (pixels.w <= 0 || pixels.h <= 0 || (clip_ && pixels.clipped_to(*clip_).h <= 0)) return;
  const std::size_t first = picture_.vertices.size();
  const auto inner = ring_of(pixels, radius * scale_, 0.5F);
  fan(inner, top);
  band(inner, top, ring_of(pixels, radius * scale_, -0.5F), top.faded(0));
  if (top == bottom) return;
  for (Vertex& vertex : std::span(picture_.vertices).subspan(first))
    vertex.colour = vertex.colour.mixed(bottom, std::clamp((vertex.at.y - pixels.y) / pixels.h, 0.F, 1.F));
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

void Canvas::streak(std::span<const Vec> points, float thickness, Colour colour) {
  std::array<Vertex, 3> last{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float share = static_cast<float>(i + 1) / static_cast<float>(points.size());
    const Vec side = outward_normal(points[i > 0 ? i - 1 : 0], points[std::min(i + 1, points.size() - 1)]) *
                     (1 + thickness * share * scale_ / 2);
    const Vec middle = points[i] * scale_;
    const std::array<Vertex, 3> next{{{middle + side, colour.faded(0)},
                                      {middle, colour.faded(0.2F + share)},
                                      {middle - side, colour.faded(0)}}};
    for (std::size_t half = 0; half < 2 && i > 0; ++half) {
      triangle(last[half], last[half + 1], next[half + 1]);
      triangle(last[half], next[half + 1], next[half]);
    }
    last = next;
  }
}

}  // namespace tenwide::ui
