#include "client/ui/screens/touch_input.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/swipe.hpp"

namespace tenwide::ui {
namespace {

/// Taps that come faster than this are still play.
constexpr Millis kTappingPause = 250;

client::TouchPoint touch_point(const InputEvent& event, const TouchSurface& surface, Millis now) {
  return {(event.at.x - surface.middle) / surface.column, event.at.y / surface.column,
          event.when.value_or(now)};
}

/// A thumb may slide among these. Sliding never turns, holds or drops a piece.
bool repeats_while_held(rules::Action action) {
  return action == rules::Action::Left || action == rules::Action::Right || action == rules::Action::Soft;
}

}  // namespace

bool TouchInput::take(const InputEvent& event, const TouchSurface& surface, bool active, Millis now) {
  using enum InputEvent::Kind;
  handling_.advance_to(now);
  update(now);
  const auto finger = std::ranges::find(fingers_, event.finger, &Finger::id);
  const bool known = finger != fingers_.end();
  if (known && event.kind == PointerMove) {
    move(*finger, event, surface, now);
  } else if (known) {
    if (event.kind == PointerUp) lift(*finger, event, surface, now);
    release(*finger, now);
    fingers_.erase(finger);
  }
  return event.kind == PointerDown ? land(event, surface, active, now) : known;
}

void TouchInput::let_go(Millis now) {
  for (Finger& finger : fingers_) release(finger, now);
}

bool TouchInput::holds(rules::Action button) const {
  return std::ranges::any_of(fingers_, [button](const Finger& finger) {
    return finger.kind == Finger::Kind::Button && finger.button == button;
  });
}

bool TouchInput::land(const InputEvent& event, const TouchSurface& surface, bool active, Millis now) {
  Finger finger{.id = event.finger, .start = event.at};
  const auto under = [&](Rect widget) { return widget.contains(event.at); };
  if (!active) {
    if (now >= ignoring_until_) return false;
    ignoring_until_ = std::max(ignoring_until_, now + kTappingPause);
  } else if (std::ranges::any_of(surface.widgets, under)) {
    return false;
  } else if (surface.swipes_only || settings_.scheme == client::TouchScheme::Swipes) {
    if (!surface.field.contains(event.at)) return false;
    finger.kind = Finger::Kind::Swipe;
  } else if (surface.buttons.empty()) {
    finger.kind = Finger::Kind::Gesture;
    gestures_.down(finger.id, touch_point(event, surface, now));
  } else if (const auto button = button_under(surface.buttons, event.at)) {
    finger.kind = Finger::Kind::Button;
    finger.button = *button;
    handling_.press_button(*button, now);
  }
  fingers_.push_back(finger);
  return true;
}

void TouchInput::move(Finger& finger, const InputEvent& event, const TouchSurface& surface, Millis now) {
  if (finger.kind == Finger::Kind::Gesture)
    act(finger, gestures_.move(finger.id, touch_point(event, surface, now)), now);
  if (finger.kind != Finger::Kind::Button || !repeats_while_held(finger.button)) return;
  // A thumb that drifts off its button keeps it down.
  const auto button = button_under(surface.buttons, event.at);
  if (!button || *button == finger.button || !repeats_while_held(*button)) return;
  const rules::Action before = std::exchange(finger.button, *button);
  if (!holds(before)) handling_.release_button(before, now);
  handling_.press_button(*button, now);
}

void TouchInput::lift(Finger& finger, const InputEvent& event, const TouchSurface& surface, Millis now) {
  if (finger.kind == Finger::Kind::Gesture)
    act(finger, gestures_.up(finger.id, touch_point(event, surface, now)), now);
  const rules::Board* const board = finger.kind == Finger::Kind::Swipe ? board_at(now) : nullptr;
  if (board == nullptr) return;
  if (const auto action = action_of_stroke(finger.start, event.at, surface.field, *board))
    act(finger, {*action}, now);
}

void TouchInput::release(Finger& finger, Millis now) {
  const bool button = std::exchange(finger.kind, Finger::Kind::Idle) == Finger::Kind::Button;
  if (button && !holds(finger.button)) handling_.release_button(finger.button, now);
  gestures_.cancel(finger.id);
}

const rules::Board* TouchInput::board_at(Millis now) {
  const rules::Board* const board = game_.board_at(now);
  return handling_.countdown_board() != nullptr ? handling_.countdown_board() : board;
}

/// A drag in one direction counts as one key that is held.
void TouchInput::act(Finger& finger, const client::TouchGestures::Actions& actions, Millis now) {
  for (const rules::Action action : actions) {
    const bool again = std::exchange(finger.last_action, action) == action && repeats_while_held(action);
    handling_.act_once(action, now, again ? rules::Keying::Repeat : rules::Keying::Press);
  }
}

}  // namespace tenwide::ui
