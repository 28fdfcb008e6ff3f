#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/picture.hpp"
#include "client/ui/theme.hpp"

namespace tenwide::ui {

/// The classic panel. Every window is at least this large in the canvas's units.
inline constexpr Vec kPanelSize{320, 480};

enum class Align { Left, Centre, Right };

struct TextStyle {
  float size = 13;
  Colour colour = theme::kText;
  Align align = Align::Left;
  bool bold = false;
};

/// Makes a Picture from shapes and text. It works in units that grow with the window, and puts every edge
/// on a whole pixel.
class Canvas {
 public:
  explicit Canvas(Typeface& typeface) : typeface_(typeface) {}

  /// Starts an empty picture for a window of this many pixels.
  void begin(Vec pixels);
  [[nodiscard]] const Picture& picture() const { return picture_; }
  /// While set, nothing is added to the picture.
  void set_hidden(bool hidden) { hidden_ = hidden; }

  [[nodiscard]] Rect area() const { return {0, 0, pixels_.x / scale_, pixels_.y / scale_}; }
  /// The window is wide enough for two columns.
  [[nodiscard]] bool wide() const { return area().w >= 600; }
  /// Pixels in a unit.
  [[nodiscard]] float scale() const { return scale_; }
  /// The longest length up to `units` that is a whole number of pixels, and at least one.
  [[nodiscard]] float whole(float units) const;
  /// Moved, so that its corner is on a pixel.
  [[nodiscard]] Rect aligned(Rect rect) const;

  void fill(Rect rect, Colour colour) { gradient(rect, colour, colour); }
  void gradient(Rect rect, Colour top, Colour bottom);
  /// With its corners cut off: far cheaper than `rounded`, for shapes that come in hundreds.
  void chamfered(Rect rect, float corner, Colour top, Colour bottom);
  void rounded(Rect rect, float radius, Colour colour);
  /// The line lies inside the rectangle.
  void outline(Rect rect, float radius, float thickness, Colour colour);
  /// The corners go clockwise round a convex shape.
  void polygon(std::initializer_list<Vec> corners, Colour colour);
  void line(Vec from, Vec to, float thickness, Colour colour);

  float width_of(std::string_view utf8, float size);
  /// Where each cluster of a line would be drawn, from its left end.
  TextLine measure(std::u32string_view characters, float size);
  /// Tells the platform that text is being typed here.
  void set_caret(Rect rect);
  /// One line, centred from top to bottom. Text that is too long is made smaller, and then cut short.
  /// Returns the width drawn.
  float text(Rect rect, std::string_view utf8, TextStyle style = {});
  /// Breaks between words, and between Chinese characters.
  std::vector<std::string> wrap(std::string_view utf8, float width, float size);
  float height_of(std::string_view utf8, float width, float size);
  /// Wrapped text from the top of the rectangle, as many lines as fit.
  void paragraph(Rect rect, std::string_view utf8, TextStyle style = {});

  static constexpr float kLineSpacing = 1.4F;

 private:
  [[nodiscard]] Rect to_pixels(Rect rect) const;
  [[nodiscard]] int text_pixels(float size) const;
  void wrap_line(std::u32string_view characters, float width, int size, std::vector<std::string>& lines);

  void triangle(int text_size, const Vertex& a, const Vertex& b, const Vertex& c);
  void quad(int text_size, Rect pixels, Colour top, Colour bottom, Rect texels = {});
  void fan(std::span<const Vec> corners, Colour colour);
  void band(std::span<const Vec> inner, Colour inner_colour, std::span<const Vec> outer, Colour outer_colour);

  Typeface& typeface_;
  Picture picture_;
  Vec pixels_ = kPanelSize;
  float scale_ = 1;
  bool hidden_ = false;
};

}  // namespace tenwide::ui
