#include <algorithm>

#include "client/ui/screens/app.hpp"

namespace tenwide::ui {
namespace {

/// None if the operation makes no sense for the element.
Gesture::Kind gesture_for(Operation::Kind operation, Element::Role role) {
  using enum Element::Role;
  using To = Gesture::Kind;
  switch (operation) {
    case Operation::Kind::Focus: return To::Focus;
    case Operation::Kind::Blur: return role == TextField ? To::Blur : To::None;
    case Operation::Kind::Press:
      if (role == Radio) return To::SetValue;
      return role == Button || role == Switch ? To::Activate : To::Focus;
    case Operation::Kind::SetText: return role == TextField ? To::SetText : To::None;
    case Operation::Kind::Submit: return role == TextField ? To::Activate : To::None;
    case Operation::Kind::SetValue: return role == Slider || role == RadioGroup ? To::SetValue : To::None;
  }
  return To::None;
}

}  // namespace

void App::refresh() {
  update_screens();
  redraw();
  context_.redraw_in(0);
}

const std::vector<Element>& App::elements() {
  if (canvas_.recorder() == nullptr) {
    canvas_.set_recorder(&recorder_);
    if (!closed()) refresh();
  }
  if (std::exchange(outline_stale_, false)) outline_ = recorder_.outline(screen_and_phase_.first);
  return outline_.elements;
}

bool App::operate(std::string_view id, const Operation& operation, Millis now) {
  if (closed()) return false;
  // The id may belong to an element that is about to be replaced.
  const std::string wanted(id);
  context_.now = now;
  refresh();
  const std::vector<Element>& all = elements();
  const auto found = std::ranges::find(all, wanted, &Element::id);
  if (found == all.end() || !found->enabled) return false;
  const ElementRecorder::Source source = outline_.sources[static_cast<std::size_t>(found - all.begin())];
  if (source.widget.key.empty()) return false;

  if (operation.kind != Operation::Kind::SetText) late_keys_.note_deliberate_act();
  const bool done = perform({.kind = gesture_for(operation.kind, found->role),
                             .text = operation.text,
                             .target = source.widget,
                             .value = source.option >= 0 ? source.option : operation.value});
  if (!closed()) refresh();
  return done;
}

bool App::can_go_back() const {
  return !context_.on_title() || overlays_.covering(context_);
}

void App::go_back(Millis now) {
  if (closed()) return;
  context_.now = now;
  update_screens();
  late_keys_.note_deliberate_act();
  // Unlike a press, it was not aimed at anything that may since have gone.
  acted_ = true;
  perform({Gesture::Kind::Back});
  if (!closed()) refresh();
}

}  // namespace tenwide::ui
