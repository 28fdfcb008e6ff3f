#include <algorithm>
#include <cmath>
#include <utility>

#include "client/ui/paint/canvas.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

std::u32string characters_of(std::string_view utf8) {
  auto characters = text::decode(utf8);
  if (!characters) return text::decode(text::printable(utf8)).value_or(U"");
  std::ranges::replace_if(
      *characters, [](char32_t character) { return character < U' ' && character != U'\n'; }, U' ');
  return std::move(*characters);
}

/// Its glyph stands alone, so space can be put after it. Arabic or Devanagari would come apart.
bool stands_alone(char32_t character) {
  const bool alphabetic = character < 0x590 && !text::is_mark(character);
  return alphabetic || (character >= 0x2000 && character < 0x2200) || text::is_east_asian(character);
}

/// Measures a line that has `spacing` after each cluster.
struct LineRuler {
  Typeface& typeface;
  int size = 0;
  float spacing = 0;

  [[nodiscard]] float width_of(std::u32string_view characters) const {
    const TextLine& line = typeface.measure(characters, size);
    return line.width + spacing * static_cast<float>(line.clusters.size());
  }

  /// As many whole clusters as fit before an ellipsis.
  [[nodiscard]] std::u32string cut(const std::u32string& characters, float available) const {
    std::vector<std::size_t> ends;
    float used = width_of(U"…");
    const std::vector<Cluster>& clusters = typeface.measure(characters, size).clusters;
    if (clusters.size() <= 1) return characters;
    for (const Cluster& cluster : clusters) {
      used += cluster.right - cluster.left + spacing;
      if (used > available) break;
      ends.push_back(cluster.end);
    }
    // A letter can take a wider form when it comes last.
    for (; !ends.empty(); ends.pop_back()) {
      std::u32string shorter = characters.substr(0, ends.back()) + U'…';
      if (width_of(shorter) <= available) return shorter;
    }
    return U"…";
  }
};

bool can_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view kNeverFirst = U"，。、：；？！）」』”… ";
  constexpr std::u32string_view kNeverLast = U"（「『“";
  if (kNeverFirst.find(after) != std::u32string_view::npos) return false;
  if (kNeverLast.find(before) != std::u32string_view::npos) return false;
  return before == U' ' || text::is_east_asian(before) || text::is_east_asian(after);
}

}  // namespace

int Canvas::text_pixels(float size) const {
  return std::max(static_cast<int>(std::lround(size * scale_)), 4);
}

float Canvas::width_of(std::string_view utf8, float size) {
  return typeface_.measure(characters_of(utf8), text_pixels(size)).width / scale_;
}

TextLine Canvas::measure(std::u32string_view characters, float size) {
  TextLine line = typeface_.measure(characters, text_pixels(size));
  line.width /= scale_;
  for (Cluster& cluster : line.clusters) {
    cluster.left /= scale_;
    cluster.right /= scale_;
  }
  return line;
}

void Canvas::set_caret(Rect rect) {
  if (!hidden_) picture_.caret = to_pixels(rect);
}

void Canvas::note_text(Rect rect, std::string_view utf8, TextRole role) {
  if (recorder_ != nullptr && !hidden_) recorder_->add_text(to_pixels(rect), rect.x * scale_, utf8, role);
}

float Canvas::text(Rect rect, std::string_view utf8, TextStyle style) {
  std::u32string characters = characters_of(utf8);
  const float available = rect.w * scale_ + 0.5F;
  LineRuler ruler{typeface_, text_pixels(style.size)};
  int& size = ruler.size;
  // The font has one weight. Bold is each glyph twice, which small ideographs have too many strokes for.
  const bool thicken = style.bold && size >= (std::ranges::any_of(characters, text::is_east_asian) ? 26 : 16);
  const float weight = thicken ? std::max(std::round(static_cast<float>(size) / 30), 1.F) : 0;
  if (thicken && std::ranges::all_of(characters, stands_alone)) ruler.spacing = weight;

  const int smallest = std::min(size, std::max(size * 3 / 4, 10));
  float width = ruler.width_of(characters);
  while (width > available && size > smallest) {
    size -= 1 + size / 24;
    width = ruler.width_of(characters);
  }
  if (width > available) {
    characters = ruler.cut(characters, available);
    width = ruler.width_of(characters);
  }

  const float slack = rect.w * scale_ - width;
  float pen = rect.x * scale_;
  if (style.align != Align::Left) pen += style.align == Align::Right ? slack : slack / 2;
  if (recorder_ != nullptr && !hidden_) {
    const Rect line = rect.centred(rect.w, style.size * kLineSpacing);
    recorder_->add_text(to_pixels({pen / scale_, line.y, width / scale_, line.h}), rect.x * scale_, utf8,
                        style.role);
  }
  const float baseline = std::round(rect.centre().y * scale_ + static_cast<float>(size) * 0.36F);
  for (const Glyph& glyph : typeface_.glyphs(characters, size)) {
    const Rect box = glyph.bounds.moved(std::round(pen), baseline);
    const Colour colour = glyph.coloured ? Colour{255, 255, 255, style.colour.a} : style.colour;
    if (box.w > 0) quad(size, box, colour, colour, glyph.texels);
    if (box.w > 0 && thicken && !glyph.coloured)
      quad(size, box.moved(weight, 0), colour, colour, glyph.texels);
    pen += ruler.spacing;
  }
  return width / scale_;
}

void Canvas::wrap_line(std::u32string_view characters, float width, int size,
                       std::vector<std::string>& lines) {
  std::size_t line_start = 0;
  std::size_t last_break = 0;
  std::size_t at = 0;
  float used = 0;
  float used_at_break = 0;
  for (const Cluster& cluster : typeface_.measure(characters, size).clusters) {
    if (at > line_start && can_break_between(characters[at - 1], characters[at])) {
      last_break = at;
      used_at_break = used;
    }
    const float own = cluster.right - cluster.left;
    while (used + own > width && at > line_start && characters[at] != U' ') {
      const bool between_words = last_break > line_start;
      const std::size_t end = between_words ? last_break : at;
      lines.push_back(text::trimmed(text::encode(characters.substr(line_start, end - line_start))));
      used = between_words ? used - used_at_break : 0;
      line_start = end;
    }
    used += own;
    at = cluster.end;
  }
  lines.push_back(text::trimmed(text::encode(characters.substr(line_start))));
}

std::vector<std::string> Canvas::wrap(std::string_view utf8, float width, float size) {
  const std::u32string characters = characters_of(utf8);
  std::vector<std::string> lines;
  for (std::u32string_view rest = characters; !rest.empty();) {
    const std::u32string_view line = rest.substr(0, rest.find(U'\n'));
    wrap_line(line, width * scale_, text_pixels(size), lines);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return lines;
}

float Canvas::height_of(std::string_view utf8, float width, float size) {
  return static_cast<float>(wrap(utf8, width, size).size()) * size * kLineSpacing;
}

void Canvas::paragraph(Rect rect, std::string_view utf8, TextStyle style) {
  std::vector<std::string> lines = wrap(utf8, rect.w, style.size);
  const auto height = [&] { return static_cast<float>(lines.size()) * style.size * kLineSpacing; };
  // Its room may have been measured before the canvas was enlarged, when the words broke differently.
  if (height() > rect.h + style.size * (kLineSpacing - 1) && scale_ * style.size > 10) {
    style.size *= 0.92F;
    lines = wrap(utf8, rect.w, style.size);
  }
  note_text({rect.x, rect.y, rect.w, std::min(rect.h, height())}, utf8,
            std::exchange(style.role, TextRole::Decoration));
  for (const std::string& line : lines) {
    if (rect.h < style.size) return;
    text(rect.cut_top(style.size * kLineSpacing), line, style);
  }
}

}  // namespace tenwide::ui
