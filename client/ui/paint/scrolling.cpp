#include "client/ui/paint/scrolling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

/// For a notch of the wheel, or an arrow key on the bar.
constexpr float kScrollStep = 48;
/// In units a millisecond.
constexpr float kSlowestGlide = 0.03F;
constexpr float kFastestGlide = 6;

}  // namespace

ScrollView::ScrollView(Gui& gui, Rect rect, double& offset, double height)
    : gui_(&gui), rect_(rect), height_(std::max<double>(height, rect.h)) {
  // By whole pixels, or text and its row would move at different moments.
  const double scale = gui.canvas.scale();
  offset_ = std::round(offset * scale) / scale;
  gui.open_view(rect, offset);
}

ScrollView::~ScrollView() {
  if (gui_ != nullptr) gui_->close_view();
}

void Scroller::move_to_end() {
  offset_ = std::numeric_limits<float>::max();
  speed_ = 0;
}

void Scroller::take_page_keys(Gui& gui) {
  if (most_ <= 0) return;
  if (gui.take(Gesture::Kind::PageUp)) offset_ -= page_;
  if (gui.take(Gesture::Kind::PageDown)) offset_ += page_;
}

void Scroller::follow_pointer(Gui& gui, Rect rect) {
  constexpr float kTooFastToAim = 0.2F;
  const Pointer& pointer = gui.pointer_state();
  // A finger drags the content even from the bar, which is too thin for it.
  if (pointer.finger()) rect.w += kBarWidth;
  if (gui.usable() && gui.gesture().kind == Gesture::Kind::Press && rect.contains(gui.pointer())) {
    grip_ = {pointer.stroke()};
    // A touch that stops the list presses nothing.
    if (std::abs(std::exchange(speed_, 0.F)) > kTooFastToAim) gui.take(Gesture::Kind::Press);
  }
  if (grip_ && (grip_->stroke != pointer.stroke() || !gui.usable())) grip_.reset();
  if (!grip_) return;
  if (pointer.drag() == Pointer::Drag::Vertical) {
    const float scale = gui.canvas.scale();
    gui.cancel_press();
    offset_ -= (pointer.travel() - std::exchange(grip_->travel, pointer.travel())) / scale;
    if (!pointer.down()) speed_ = std::clamp(-pointer.speed() / scale, -kFastestGlide, kFastestGlide);
    moved_at_ = gui.now();
  }
  if (!pointer.down()) grip_.reset();
}

void Scroller::glide(Gui& gui) {
  constexpr float kDecayTime = 325;
  const Millis elapsed = gui.now() - std::exchange(moved_at_, gui.now());
  // A list that was out of sight for a while stays where it was left.
  if (std::abs(speed_) < kSlowestGlide || elapsed > 1000) speed_ = 0;
  if (speed_ == 0) return;
  const float left = std::exp(-static_cast<float>(elapsed) / kDecayTime);
  offset_ += speed_ * kDecayTime * (1 - left);
  speed_ = offset_ <= 0 || offset_ >= most_ ? 0 : speed_ * left;
  gui.keep_moving();
}

void Scroller::draw_bar(Gui& gui, Rect rect) {
  using enum Gesture::Kind;
  const Rect track{rect.right() + 1, rect.y, kBarWidth - 1, rect.h};
  const bool pressing = gui.gesture().kind == Press;
  const Gui::State state = gui.widget("scroll", track);
  const float length =
      std::clamp(static_cast<float>(rect.h * rect.h / (most_ + rect.h)), std::min(24.F, rect.h / 2), rect.h);
  const float travel = std::max(rect.h - length, 1.F);
  const auto thumb_top = [&] { return rect.y + travel * static_cast<float>(offset_ / most_); };
  if (state.held && !gui.pointer_state().finger()) {
    const float along = gui.pointer().y - thumb_top();
    if (pressing) thumb_grip_ = along >= 0 && along < length ? along : length / 2;
    offset_ = most_ * (gui.pointer().y - thumb_grip_ - rect.y) / travel;
  }
  // At either end, the key moves the focus on.
  if (state.focused && offset_ > 0 && gui.take(Up)) offset_ -= kScrollStep;
  if (state.focused && offset_ < most_ && gui.take(Down)) offset_ += kScrollStep;
  if (state.focused && gui.take(Home)) offset_ = 0;
  if (state.focused && gui.take(End)) offset_ = most_;
  if (state.addressed && gui.take(SetValue)) offset_ = static_cast<double>(gui.gesture().value) * kScrollStep;
  offset_ = std::clamp(offset_, 0.0, most_);

  const bool lit = state.hovered || state.held || state.ringed;
  const Rect rail = track.centred(lit ? 6 : 4, track.h);
  gui.canvas.rounded(rail, 3, theme::kPanel);
  gui.canvas.rounded({rail.x, thumb_top(), rail.w, length}, 3,
                     state.ringed ? theme::kText : theme::kMuted.faded(lit ? 1 : 0.6F));
  if (Element* element = gui.element()) {
    element->role = Element::Role::Slider;
    element->label = tr("Scroll");
    element->value = fmt::format("{:.0f}%", 100 * offset_ / most_);
    element->most = static_cast<int>(std::ceil(most_ / kScrollStep));
    element->number = at_end() ? element->most : static_cast<int>(offset_ / kScrollStep);
  }
}

ScrollView Scroller::open(Gui& gui, Rect rect, double content_height) {
  rect.h = std::max(rect.h, 0.F);
  most_ = content_height > rect.h + 0.5 ? content_height - rect.h : 0;
  page_ = std::max(rect.h - 28, rect.h / 2);
  offset_ = std::clamp(offset_, 0.0, most_);
  if (most_ > 0) {
    take_page_keys(gui);
    if (gui.wheel_reaches(rect) && gui.take(Gesture::Kind::Scroll))
      offset_ -= gui.gesture().notches * kScrollStep;
    follow_pointer(gui, rect);
    glide(gui);
    offset_ = std::clamp(offset_, 0.0, most_);
    draw_bar(gui, rect);
  }
  return {gui, rect, offset_, content_height};
}

ScrollList::Slot ScrollList::Rows::Iterator::operator*() const {
  const Slot slot = rows->slots[at];
  rows->view.gui().enter_row(slot.index + rows->skipped);
  return slot;
}

ScrollList::Rows ScrollList::lay_out(Gui& gui, Rect rect, int count, float row_height, int columns) {
  constexpr int kBeyond = 4;
  const double pitch = row_height + kRowGap;
  const int lines = (count + columns - 1) / columns;
  Rows rows{scroller_.open(gui, rect, pitch * lines - kRowGap)};
  const int first = std::max(static_cast<int>(rows.view.offset() / pitch) - kBeyond, 0);
  const int last = static_cast<int>((rows.view.offset() + rect.h) / pitch) + kBeyond;
  for (int index = first * columns; index / columns <= last && index < count; ++index) {
    const int line = index / columns;
    rows.slots.push_back(
        {index, rows.view.strip(pitch * line, row_height).column(index % columns, columns, kRowGap)});
  }
  return rows;
}

}  // namespace tenwide::ui
