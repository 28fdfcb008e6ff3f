#include "client/ui/paint/whole_text.hpp"

#include "client/ui/paint/seat_view.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {

TextStyle fitted(Canvas& canvas, std::string_view utf8, float width, TextStyle style) {
  constexpr float kSmallestSize = 7;
  // Bold letters are spaced further apart than they are measured.
  if (style.bold && canvas.width_of(utf8, style.size) * 1.15F > width) style.bold = false;
  while (style.size > kSmallestSize && canvas.width_of(utf8, style.size) > width) style.size -= 1;
  return style;
}

float name_width(Canvas& canvas, std::string_view name, bool bot, float size) {
  return canvas.width_of(name, size) + (bot ? canvas.width_of(tr("BOT"), 10) + 14 : 0);
}

void draw_whole_name(Canvas& canvas, Rect rect, std::string_view name, bool bot, TextStyle style) {
  const float label = name_width(canvas, "", bot, style.size);
  draw_name(canvas, rect, name, bot, fitted(canvas, name, rect.w - label, style));
}

}  // namespace tenwide::ui
