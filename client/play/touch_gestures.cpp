#include "client/play/touch_gestures.hpp"

#include <algorithm>
#include <cmath>

namespace tenwide::client {
namespace {

// Lengths are in TouchPoint's units, of which one is about 5 mm on a phone.
constexpr float kTapRadius = 0.35F;
constexpr Millis kLongestTap = 400;
/// Fingers that land this close in time tap together.
constexpr Millis kTwoFingerTime = 50;
/// Over a half, so that a finger that trembles between two columns leaves the piece in one.
constexpr float kColumnThreshold = 0.7F;
constexpr float kRowLength = 0.8F;
/// The length of path over which a stroke's direction is judged.
constexpr float kHeadingLength = 0.6F;

constexpr float kFlickUnitsASecond = 18;
constexpr float kShortestFlick = 0.9F;
/// Speed is measured over the latest samples, but never over so short a time that a burst of late events
/// would look fast.
constexpr Millis kSpeedWindow = 80;
constexpr Millis kShortestSpeedWindow = 20;
/// A thumb curves sideways as a flick ends.
constexpr Millis kSlipTime = 100;

constexpr float kRestRadius = 0.15F;
constexpr Millis kRestTime = 150;

float distance_between(TouchPoint a, TouchPoint b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

float factor_of(int per_cent) {
  return static_cast<float>(per_cent) / 100;
}

}  // namespace

void TouchGestures::observe(const rules::Board* board, Millis now) {
  allowed_ = board != nullptr ? board->ruleset->actions : rules::ActionSet{};
  std::optional<std::pair<int, bool>> piece;
  if (board != nullptr) piece.emplace(board->locks, board->hold_used);
  if (std::exchange(piece_, piece) == piece) return;
  for (Stroke& stroke : strokes_) {
    if (std::exchange(stroke.for_next_piece, false)) continue;
    stroke.outlived = true;
    stroke.rest.when = now;
  }
}

void TouchGestures::down(int finger, TouchPoint at) {
  cancel(finger);
  strokes_.push_back({.finger = finger, .start = at, .last = at, .rest = at, .recent = {at}});
}

TouchGestures::Actions TouchGestures::move(int finger, TouchPoint at) {
  Stroke* const stroke = stroke_of(finger);
  if (stroke == nullptr) return {};
  record(*stroke, at);
  if (stroke->outlived) return {};
  stroke->dragging = stroke->dragging || distance_between(stroke->start, at) > kTapRadius;
  Actions actions;
  if (stroke->dragging) drag(*stroke, at, actions);
  std::erase_if(actions, [&](rules::Action action) { return !allowed_.contains(action); });
  return actions;
}

TouchGestures::Actions TouchGestures::up(int finger, TouchPoint at) {
  Actions actions = move(finger, at);
  if (const Stroke* const stroke = stroke_of(finger); stroke != nullptr && !stroke->outlived) {
    const auto last = stroke->dragging ? end_of_drag(*stroke) : end_of_tap(*stroke, at.when);
    if (last && allowed_.contains(*last)) actions.push_back(*last);
  }
  cancel(finger);
  return actions;
}

void TouchGestures::cancel(int finger) {
  std::erase_if(strokes_, [finger](const Stroke& stroke) { return stroke.finger == finger; });
}

TouchGestures::Stroke* TouchGestures::stroke_of(int finger) {
  const auto found = std::ranges::find(strokes_, finger, &Stroke::finger);
  return found == strokes_.end() ? nullptr : &*found;
}

/// A stroke that has outlived its piece starts afresh from where it rested.
void TouchGestures::record(Stroke& stroke, TouchPoint at) {
  if (stroke.outlived && at.when - stroke.rest.when >= kRestTime) {
    const TouchPoint from = stroke.recent.back();
    stroke = {.finger = stroke.finger, .start = from, .last = from, .rest = from, .recent = {from}};
    stroke.may_tap = false;
  }
  if (distance_between(stroke.rest, at) > kRestRadius) stroke.rest = at;
  stroke.recent.push_back(at);
  while (stroke.recent.front().when < at.when - kSpeedWindow &&
         stroke.recent[1].when <= at.when - kShortestSpeedWindow) {
    stroke.recent.pop_front();
  }
}

/// Travel counts along one axis at a time. It is spent even if the piece is blocked, so none builds up.
void TouchGestures::drag(Stroke& stroke, TouchPoint at, Actions& actions) const {
  const TouchPoint from = std::exchange(stroke.last, at);
  const float across = at.x - from.x;
  const float down = at.y - from.y;
  const float kept = std::max(1 - distance_between(from, at) / kHeadingLength, 0.F);
  stroke.heading_x = stroke.heading_x * kept + across;
  stroke.heading_y = stroke.heading_y * kept + down;

  if (std::abs(stroke.heading_y) > std::abs(stroke.heading_x)) {
    if (flicking(stroke)) stroke.straight_until = at.when + kSlipTime;
    stroke.vertical_run = down + (stroke.vertical_run * stroke.heading_y > 0 ? stroke.vertical_run : 0);
    stroke.rows = std::max(stroke.rows + down * factor_of(settings_.soft_drop) / kRowLength, 0.F);
    const int rows = static_cast<int>(stroke.rows);
    stroke.rows -= static_cast<float>(rows);
    actions.insert(actions.end(), static_cast<std::size_t>(std::min(rows, rules::kMaxRows)),
                   rules::Action::Soft);
  } else if (at.when >= stroke.straight_until && std::abs(across) >= std::abs(down)) {
    stroke.vertical_run = 0;
    stroke.columns += across * factor_of(settings_.drag);
    const int columns = static_cast<int>(std::abs(stroke.columns) + 1 - kColumnThreshold);
    const rules::Action action = stroke.columns < 0 ? rules::Action::Left : rules::Action::Right;
    stroke.columns -= std::copysign(static_cast<float>(columns), stroke.columns);
    actions.insert(actions.end(), static_cast<std::size_t>(std::min(columns, rules::kWidth)), action);
  }
}

/// The finger is going fast, and up or down rather than sideways.
bool TouchGestures::flicking(const Stroke& stroke) const {
  const TouchPoint from = stroke.recent.front();
  const TouchPoint to = stroke.recent.back();
  const float length = std::abs(to.y - from.y);
  const float seconds = static_cast<float>(std::max<Millis>(to.when - from.when, 1)) / kSecond;
  const bool vertical = length > std::abs(to.x - from.x) || std::abs(stroke.vertical_run) >= kShortestFlick;
  return vertical && length / seconds * factor_of(settings_.flick) >= kFlickUnitsASecond;
}

std::optional<rules::Action> TouchGestures::end_of_drag(const Stroke& stroke) {
  const bool one_way = stroke.vertical_run * (stroke.recent.back().y - stroke.recent.front().y) > 0;
  if (!flicking(stroke) || !one_way || std::abs(stroke.vertical_run) < kShortestFlick) return std::nullopt;
  const rules::Action action = stroke.vertical_run > 0 ? rules::Action::Drop : rules::Action::Hold;
  for (Stroke& other : strokes_) other.for_next_piece = !other.dragging && allowed_.contains(action);
  return action;
}

std::optional<rules::Action> TouchGestures::end_of_tap(const Stroke& stroke, Millis now) {
  if (!stroke.may_tap || now - stroke.start.when > kLongestTap) return std::nullopt;
  const auto partner = std::ranges::find_if(strokes_, [&](const Stroke& other) {
    return &other != &stroke && other.may_tap && !other.dragging &&
           std::abs(other.start.when - stroke.start.when) <= kTwoFingerTime;
  });
  if (partner != strokes_.end() && allowed_.contains(rules::Action::Flip)) {
    partner->may_tap = false;
    return rules::Action::Flip;
  }
  return stroke.start.x < 0 ? rules::Action::Anticlockwise : rules::Action::Clockwise;
}

}  // namespace tenwide::client
