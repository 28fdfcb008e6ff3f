#include "client/ui/paint/gui.hpp"

#include <algorithm>
#include <cmath>

namespace tenwide::ui {

void Gui::put_down(Vec pixels, bool finger, Millis now) {
  constexpr float kReach = 12;
  constexpr float kSlop = 8;
  const Vec at = pixels * (1 / canvas.scale());
  Vec aim = at;
  float least = kReach;
  for (const PlacedWidget& other : placed_) {
    const Rect inner = other.rect.inset(0.5F);
    const Vec nearest{std::min(std::max(at.x, inner.x), inner.right()),
                      std::min(std::max(at.y, inner.y), inner.bottom())};
    const float distance = other.rect.contains(at) ? 0 : std::hypot(nearest.x - at.x, nearest.y - at.y);
    // During a game, a finger beside a button is playing.
    if (distance < least && (distance == 0 || (other.focusable && other.id.key != kScrollBar))) {
      least = distance;
      aim = nearest;
    }
  }
  held_ = {};
  pointer_.put_down(pixels, aim * canvas.scale(), finger, kSlop * canvas.scale(), now);
}

void Gui::begin(Gesture gesture, WidgetId focus, Millis now) {
  gesture_ = std::move(gesture);
  now_ = now;
  const bool resized = std::exchange(area_, canvas.area()) != canvas.area();
  reveal_ = resized || focus != focus_ ? Reveal::IfHidden : Reveal::No;
  if (focus != focus_) chosen_ = focus;
  focus_ = focus;
  released_ = gesture_.kind == Gesture::Kind::Release;
  inert_ = pointer_only_ = moving_ = described_ = false;
  placed_.clear();
  beyond_.clear();
  disabled_.clear();
  views_before_.swap(views_);
  views_.clear();
  dialog_before_ = std::exchange(dialog_, std::nullopt);
}

void Gui::open_dialog(std::source_location site) {
  inert_ = false;
  pointer_only_ = false;
  if (covered_) return;
  dialog_ = site;
  described_ = false;
  if (dialog_changed()) focus_ = chosen_ = {};
  if (ElementRecorder* recorder = canvas.recorder()) recorder->open_dialog();
}

bool Gui::dialog_changed() const {
  if (!dialog_ || !dialog_before_) return dialog_.has_value() != dialog_before_.has_value();
  return dialog_->line() != dialog_before_->line() ||
         std::string_view(dialog_->file_name()) != dialog_before_->file_name();
}

bool Gui::take(Gesture::Kind kind) {
  if (!usable() || gesture_.kind != kind) return false;
  gesture_.kind = Gesture::Kind::None;
  return true;
}

void Gui::open_view(Rect rect, double& offset) {
  // The focus ring lies just outside a row.
  canvas.set_clip(rect.inset(0, -3));
  if (ElementRecorder* recorder = canvas.recorder()) recorder->open_view(canvas.to_pixels(rect));
  if (!usable()) return;
  views_.push_back({rect, &offset});
  view_ = static_cast<int>(views_.size());
}

void Gui::enter_row(int index) {
  row_ = index;
  if (ElementRecorder* recorder = canvas.recorder()) recorder->enter_row(index);
}

void Gui::close_view() {
  view_ = 0;
  row_.reset();
  canvas.set_clip(std::nullopt);
  if (ElementRecorder* recorder = canvas.recorder()) recorder->close_view();
}

bool Gui::wheel_reaches(Rect rect) const {
  return rect.contains(pointer()) || std::ranges::none_of(views_before_, [&](const Viewport& view) {
           return view.rect.contains(pointer());
         });
}

WidgetId Gui::id_for(std::string_view key) const {
  if (row_) return {key, *row_};
  const auto key_of = [](const PlacedWidget& other) { return other.id.key; };
  return {key,
          static_cast<int>(std::ranges::count(placed_, key, key_of) +
                           std::ranges::count(beyond_, key, key_of) + std::ranges::count(disabled_, key))};
}

Element* Gui::describe(WidgetId id, Rect rect) {
  ElementRecorder* recorder = canvas.recorder();
  described_ = recorder != nullptr;
  return described_ ? &recorder->add_widget(id, canvas.to_pixels(rect)) : nullptr;
}

Element* Gui::element() {
  return described_ ? &canvas.recorder()->last_widget() : nullptr;
}

void Gui::label(std::string_view words) {
  if (Element* last = element()) last->label = words;
}

void Gui::disabled_widget(WidgetKey key, Rect rect) {
  described_ = false;
  if (!usable()) return;
  if (Element* made = describe(id_for(key.text), rect)) made->enabled = false;
  disabled_.push_back(key.text);
}

bool Gui::take_operation(WidgetId id) {
  using enum Gesture::Kind;
  if (take(Blur)) {
    if (focus_ == id) wanted_ = WidgetId{};
    return false;
  }
  const bool focusing = take(Focus);
  if (!pointer_only_ && (focusing || id.key != kScrollBar)) {
    focus_ = chosen_ = id;
    reveal_ = focusing ? Reveal::Wholly : Reveal::IfHidden;
  }
  if (gesture_.kind == SetText || gesture_.kind == SetValue) ++activations_;
  return take(Activate);
}

Gui::State Gui::widget(WidgetKey key, Rect rect, bool preferred) {
  using enum Gesture::Kind;
  constexpr float kLeastShown = 6;
  described_ = false;
  if (!usable()) return {};
  const WidgetId id = id_for(key.text);
  const Rect shown = view_ > 0 ? rect.clipped_to(views_.back().rect) : rect;
  const bool in_view = shown.h >= std::min(rect.h, kLeastShown);
  (in_view ? placed_ : beyond_).push_back({id, shown, !pointer_only_, preferred, key.site, rect, view_});

  const bool dragged_in_list = view_ > 0 && pointer_.finger() && pointer_.drag() != Pointer::Drag::None;
  State state{.hovered = in_view && shown.contains(pointer()) && !(dragged_in_list && pointer_.down()),
              .addressed = gesture_.target == id};
  if (state.hovered && take(Press)) {
    held_ = id;
    // Scrolling leaves the focus in a field that is being written in.
    if (!pointer_only_ && id.key != kScrollBar) focus_ = chosen_ = id;
  }
  const bool operated = state.addressed && take_operation(id);
  state.held = held_ == id;
  state.focused = focus_ == id && !pointer_only_;
  state.ringed = state.focused && shows_focus_;
  state.chosen = state.ringed || (state.focused && chosen_ == id);
  state.activated = operated || (state.held && state.hovered && !dragged_in_list && take(Release)) ||
                    (state.focused && take(Confirm));
  if (state.activated) ++activations_;
  if (Element* made = describe(id, rect)) {
    made->focusable = !pointer_only_;
    made->focused = state.focused;
  }
  return state;
}

std::optional<Rect> Gui::place_of(WidgetId id) const {
  const auto found = std::ranges::find(placed_, id, &PlacedWidget::id);
  if (found == placed_.end()) return std::nullopt;
  return found->rect;
}

}  // namespace tenwide::ui
