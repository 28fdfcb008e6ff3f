#include <algorithm>
#include <cmath>

#include "client/ui/paint/widgets.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {
namespace {

constexpr float kFieldTextSize = 13;

/// The part of a field's text that fits in its box with the caret in view.
class FieldWindow {
 public:
  FieldWindow(Canvas& canvas, const TextEdit& edit, float width) {
    const std::vector<Cluster> all = canvas.measure(edit.characters(), kFieldTextSize).clusters;
    const auto width_of = [](const Cluster& cluster) { return cluster.right - cluster.left; };
    const auto after_caret = std::ranges::upper_bound(all, edit.caret(), {}, &Cluster::end);
    auto first = after_caret;
    auto last = after_caret;
    float available = width;
    while (first != all.begin() && width_of(*(first - 1)) <= available) available -= width_of(*--first);
    while (last != all.end() && width_of(*last) <= available) available -= width_of(*last++);
    // A letter can take a wider form when its neighbour is cut off.
    while (true) {
      start_ = first == all.begin() ? 0 : (first - 1)->end;
      shown_ = edit.characters().substr(start_, first == last ? 0 : (last - 1)->end - start_);
      line_ = canvas.measure(shown_, kFieldTextSize);
      if (line_.width <= width || first == last) break;
      if (last == after_caret) {
        ++first;
      } else {
        --last;
      }
    }
  }

  [[nodiscard]] std::string shown() const { return text::encode(shown_); }

  /// Of a caret before the character at `index`: at the far edge of the cluster that it follows.
  [[nodiscard]] float offset_of(std::size_t index) const {
    if (line_.clusters.empty()) return 0;
    const Cluster& first = line_.clusters.front();
    float offset = first.right_to_left ? first.right : first.left;
    for (const Cluster& cluster : line_.clusters) {
      if (start_ + cluster.end <= index) offset = cluster.right_to_left ? cluster.left : cluster.right;
    }
    return offset;
  }

  [[nodiscard]] std::size_t index_at(float offset) const {
    std::size_t nearest = start_;
    float least = std::abs(offset_of(start_) - offset);
    for (const Cluster& cluster : line_.clusters) {
      const float distance = std::abs(offset_of(start_ + cluster.end) - offset);
      if (distance < least) {
        least = distance;
        nearest = start_ + cluster.end;
      }
    }
    return nearest;
  }

  /// Cluster by cluster, since a selection in text of both directions can be in several pieces.
  void draw_selection(Canvas& canvas, const TextEdit& edit, Rect strip) const {
    for (const Cluster& cluster : line_.clusters) {
      if ((start_ + cluster.end <= edit.caret()) == (start_ + cluster.end <= edit.anchor())) continue;
      canvas.fill({strip.x + cluster.left, strip.y, cluster.right - cluster.left, strip.h}, theme::kHover);
    }
  }

 private:
  std::size_t start_ = 0;
  std::u32string_view shown_;
  TextLine line_;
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
  if (state.addressed && gui.take(Gesture::Kind::SetText)) edit.set(gui.gesture().text);
  if (Element* element = gui.element()) {
    element->role = Element::Role::TextField;
    element->value = edit.text();
    element->placeholder = placeholder;
    element->text_kind = edit.kind();
    element->editing = state.chosen;
  }

  canvas.rounded(rect, kRadius, theme::kWell);
  const Colour edge = state.hovered ? theme::kMuted : theme::kEdge;
  canvas.outline(rect, kRadius, state.chosen ? 1.5F : 1, state.chosen ? theme::kAccent : edge);
  const FieldWindow window(canvas, edit, inside.w);
  if (state.chosen) {
    const Rect strip = inside.centred(inside.w, 16);
    const Rect caret{strip.x + window.offset_of(edit.caret()) - 1, strip.y, canvas.whole(1.4F), strip.h};
    window.draw_selection(canvas, edit, strip);
    canvas.fill(caret, theme::kAccent);
    canvas.set_caret(caret);
  }
  if (edit.characters().empty()) {
    canvas.text(inside.moved(2, 0), placeholder, {kFieldTextSize, theme::kMuted.faded(0.7F)});
  }
  canvas.text(inside, window.shown(), {.size = kFieldTextSize});
  return state.activated && !state.held;
}

}  // namespace tenwide::ui
