#include <algorithm>

#include "client/ui/paint/widgets.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr float kFieldTextSize = 13;

/// The part of a field's text that fits in its box with the caret in view.
class FieldWindow {
 public:
  FieldWindow(Canvas& canvas, const TextEdit& edit, float width) : edges_{0} {
    for (const char32_t character : edit.characters()) {
      edges_.push_back(edges_.back() + canvas.width_of(text::encode({&character, 1}), kFieldTextSize));
    }
    while (first < edit.caret() && offset_of(edit.caret()) > width) ++first;
    last = edit.caret();
    while (last + 1 < edges_.size() && offset_of(last + 1) <= width) ++last;
  }

  [[nodiscard]] float offset_of(std::size_t index) const { return edges_[index] - edges_[first]; }
  [[nodiscard]] std::size_t index_at(float offset) const {
    std::size_t index = first;
    while (index < last && (offset_of(index) + offset_of(index + 1)) / 2 < offset) ++index;
    return index;
  }

  std::size_t first = 0;
  std::size_t last = 0;

 private:
  std::vector<float> edges_;
};

void edit_by_keys(Gui& gui, TextEdit& edit) {
  const Gesture& gesture = gui.gesture();
  if (gesture.kind == Gesture::Kind::Copy || gesture.kind == Gesture::Kind::Cut) gui.copy(edit.selection());
  if (edit.apply(gesture)) gui.take(gesture.kind);
}

}  // namespace

bool text_field(Gui& gui, WidgetKey key, Rect rect, TextEdit& edit, std::string_view placeholder,
                bool preferred) {
  Canvas& canvas = gui.canvas;
  const bool pressing = gui.gesture().kind == Gesture::Kind::Press;
  const Gui::State state = gui.widget(key, rect, preferred);
  const Rect inside = rect.inset(9, 0);
  if (state.held) {
    edit.move_caret(FieldWindow(canvas, edit, inside.w).index_at(gui.pointer().x - inside.x), !pressing);
  }
  if (state.focused) edit_by_keys(gui, edit);

  canvas.rounded(rect, kRadius, theme::kWell);
  const Colour edge = state.hovered ? theme::kMuted : theme::kEdge;
  canvas.outline(rect, kRadius, state.focused ? 1.5F : 1, state.focused ? theme::kAccent : edge);
  const FieldWindow window(canvas, edit, inside.w);
  if (state.focused) {
    const float caret = window.offset_of(edit.caret());
    const float anchor = window.offset_of(std::clamp(edit.anchor(), window.first, window.last));
    const float top = rect.centre().y - 8;
    canvas.fill(
        {inside.x + std::min(caret, anchor), top, std::max(caret, anchor) - std::min(caret, anchor), 16},
        theme::kHover);
    canvas.fill({inside.x + caret - 1, top, canvas.whole(1.4F), 16}, theme::kAccent);
  }
  if (edit.characters().empty()) {
    canvas.text(inside.moved(2, 0), placeholder, {kFieldTextSize, theme::kMuted.faded(0.7F)});
  }
  canvas.text(inside, text::encode(edit.characters().substr(window.first, window.last - window.first)),
              {.size = kFieldTextSize});
  return state.activated && !state.held;
}

}  // namespace tenwide::ui
