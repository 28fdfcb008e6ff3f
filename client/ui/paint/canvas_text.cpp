#include <algorithm>
#include <cmath>

#include "client/ui/paint/canvas.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

std::u32string characters_of(std::string_view utf8) {
  if (auto characters = text::decode(utf8)) return std::move(*characters);
  return text::decode(text::printable(utf8)).value_or(U"");
}

bool is_ideograph(char32_t character) {
  return character >= 0x2E80;
}

bool can_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view kNeverFirst = U"，。、：；？！）」』”… ";
  constexpr std::u32string_view kNeverLast = U"（「『“";
  if (kNeverFirst.find(after) != std::u32string_view::npos) return false;
  if (kNeverLast.find(before) != std::u32string_view::npos) return false;
  return before == U' ' || is_ideograph(before) || is_ideograph(after);
}

}  // namespace

int Canvas::text_pixels(float size) const {
  return std::max(static_cast<int>(std::lround(size * scale_)), 4);
}

float Canvas::advance_of(std::u32string_view characters, int size) {
  float advance = 0;
  for (const char32_t character : characters) advance += typeface_.glyph(character, size).advance;
  return advance;
}

float Canvas::width_of(std::string_view utf8, float size) {
  return advance_of(characters_of(utf8), text_pixels(size)) / scale_;
}

float Canvas::text(Rect rect, std::string_view utf8, TextStyle style) {
  std::u32string characters = characters_of(utf8);
  const float room = rect.w * scale_ + 0.5F;
  int size = text_pixels(style.size);
  const bool chinese = std::ranges::any_of(characters, is_ideograph);
  // The font has one weight. Bold is each glyph twice, which small ideographs have too many strokes for.
  const bool thicken = style.bold && size >= (chinese ? 26 : 16);
  const float weight = thicken ? std::max(std::round(static_cast<float>(size) / 30), 1.F) : 0;
  const auto measure = [&] {
    return advance_of(characters, size) + weight * static_cast<float>(characters.size());
  };
  const int smallest = std::min(size, std::max(size * 3 / 4, 10));
  while (measure() > room && size > smallest) size -= 1 + size / 24;
  while (measure() > room && characters.size() > 1) {
    characters.pop_back();
    characters.back() = U'…';
  }

  const float width = measure();
  const float slack = rect.w * scale_ - width;
  float pen = rect.x * scale_;
  if (style.align != Align::Left) pen += style.align == Align::Right ? slack : slack / 2;
  const float baseline = std::round(rect.centre().y * scale_ + static_cast<float>(size) * 0.36F);
  for (const char32_t character : characters) {
    const Glyph glyph = typeface_.glyph(character, size);
    Rect box = glyph.bounds.moved(std::round(pen), baseline);
    // The font has its ellipsis at half height, as Chinese sets it.
    if (character == U'…' && !chinese) box.y = baseline - box.h + 1;
    if (box.w > 0) {
      quad(size, box, style.colour, style.colour, glyph.texels);
      if (thicken) quad(size, box.moved(weight, 0), style.colour, style.colour, glyph.texels);
    }
    pen += glyph.advance + weight;
  }
  return width / scale_;
}

std::vector<std::string> Canvas::wrap(std::string_view utf8, float width, float size) {
  const std::u32string characters = characters_of(utf8);
  std::u32string_view rest = characters;
  std::vector<std::string> lines;
  while (!rest.empty()) {
    std::size_t end = 0;
    std::size_t last_break = 0;
    float used = 0;
    for (; end < rest.size() && rest[end] != U'\n'; ++end) {
      if (end > 0 && can_break_between(rest[end - 1], rest[end])) last_break = end;
      used += typeface_.glyph(rest[end], text_pixels(size)).advance;
      if (used > width * scale_ && end > 0 && rest[end] != U' ') {
        if (last_break > 0) end = last_break;
        break;
      }
    }
    lines.push_back(text::trimmed(text::encode(rest.substr(0, end))));
    rest.remove_prefix(end < rest.size() && rest[end] == U'\n' ? end + 1 : end);
  }
  return lines;
}

float Canvas::height_of(std::string_view utf8, float width, float size) {
  return static_cast<float>(wrap(utf8, width, size).size()) * size * kLineSpacing;
}

void Canvas::paragraph(Rect rect, std::string_view utf8, TextStyle style) {
  for (const std::string& line : wrap(utf8, rect.w, style.size)) {
    if (rect.h < style.size) return;
    text(rect.cut_top(style.size * kLineSpacing), line, style);
  }
}

}  // namespace tenwide::ui
