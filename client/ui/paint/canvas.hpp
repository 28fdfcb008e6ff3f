#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/element_recorder.hpp"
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
  TextRole role = TextRole::Plain;
};

/// What a picture is shown on.
struct DisplayTraits {
  float pixel_ratio = 1;  ///< Pixels in a CSS pixel.
  bool touch = false;
};

/// By rules::Piece, as 0xRRGGBB. A piece that has none keeps the theme's.
using ChosenColours = std::array<std::optional<std::uint32_t>, 7>;

/// Makes a Picture from shapes and text. It works in units that grow with the window, and puts every edge
/// on a whole pixel.
class Canvas {
 public:
  explicit Canvas(Typeface& typeface) : typeface_(typeface) {}

  /// Starts an empty picture for a window of this many pixels.
  void begin(Vec pixels, DisplayTraits display = {});
  /// Where a unit is too small to read, as on a phone on its side, makes units larger for the rest of the
  /// picture, as far as leaves an area of this size.
  void enlarge(Vec least);
  [[nodiscard]] const Picture& picture() const { return picture_; }
  /// While set, nothing is added to the picture.
  void set_hidden(bool hidden) { hidden_ = hidden; }
  /// While set, nothing is drawn above or below this.
  void set_clip(std::optional<Rect> band) { clip_ = band ? std::optional(to_pixels(*band)) : std::nullopt; }
  /// From the next `begin`, it is told of all text.
  void set_recorder(ElementRecorder* recorder) { recorder_ = recorder; }
  [[nodiscard]] ElementRecorder* recorder() const { return recorder_; }

  void set_piece_colours(const ChosenColours& colours) { piece_colours_ = colours; }
  [[nodiscard]] const ChosenColours& piece_colours() const { return piece_colours_; }
  /// Changes all that has been drawn from this vertex on.
  void fade_and_shift(std::size_t first, float opacity, float to_right);

  [[nodiscard]] Rect area() const { return {0, 0, pixels_.x / scale_, pixels_.y / scale_}; }
  /// The window is wide enough for two columns.
  [[nodiscard]] bool wide() const { return area().w >= 600; }
  [[nodiscard]] bool touch() const { return display_.touch; }
  /// The height for a row or a button, which is greater on a touch screen, and most so on a tall one.
  [[nodiscard]] float finger_sized(float height) const;
  /// Pixels in a unit.
  [[nodiscard]] float scale() const { return scale_; }
  /// The longest length up to `units` that is a whole number of pixels, and at least one.
  [[nodiscard]] float whole(float units) const;
  /// Moved, so that its corner is on a pixel.
  [[nodiscard]] Rect aligned(Rect rect) const;
  [[nodiscard]] Rect to_pixels(Rect rect) const;

  void fill(Rect rect, Colour colour) { gradient(rect, colour, colour); }
  void gradient(Rect rect, Colour top, Colour bottom);
  /// With its corners cut off: far cheaper than `rounded`, for shapes that come in hundreds.
  void chamfered(Rect rect, float corner, Colour top, Colour bottom);
  void rounded(Rect rect, float radius, Colour colour) { rounded(rect, radius, colour, colour); }
  /// It is as opaque as `top` throughout.
  void rounded(Rect rect, float radius, Colour top, Colour bottom);
  /// The line lies inside the rectangle.
  void outline(Rect rect, float radius, float thickness, Colour colour);
  /// The corners go clockwise round a convex shape.
  void polygon(std::initializer_list<Vec> corners, Colour colour);
  void line(Vec from, Vec to, float thickness, Colour colour);
  /// A streak of light through these points. It widens from nothing at the first, and fades toward its edges.
  void streak(std::span<const Vec> points, float thickness, Colour colour);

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
  /// Words for a screen reader that are not drawn.
  void note_text(Rect rect, std::string_view utf8, TextRole role = TextRole::Plain);

  static constexpr float kLineSpacing = 1.4F;

 private:
  [[nodiscard]] int text_pixels(float size) const;
  void wrap_line(std::u32string_view characters, float width, int size, std::vector<std::string>& lines);

  void add_triangle(int text_size, const Vertex& a, const Vertex& b, const Vertex& c);
  /// Of plain colour.
  void triangle(const Vertex& a, const Vertex& b, const Vertex& c);
  void quad(int text_size, Rect pixels, Colour top, Colour bottom, Rect texels = {});
  void fan(std::span<const Vec> corners, Colour colour);
  void band(std::span<const Vec> inner, Colour inner_colour, std::span<const Vec> outer, Colour outer_colour);

  Typeface& typeface_;
  Picture picture_;
  Vec pixels_ = kPanelSize;
  float scale_ = 1;
  DisplayTraits display_;
  ChosenColours piece_colours_;
  std::optional<Rect> clip_;  // In pixels.
  ElementRecorder* recorder_ = nullptr;
  bool hidden_ = false;
};

}  // namespace tenwide::ui
