#include "client/ui/paint/touch_buttons.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

/// `along` runs from the middle of its base to its tip.
void draw_arrow_head(Canvas& canvas, Vec base, Vec along, Colour colour) {
  const Vec side = Vec{along.y, -along.x} * 0.75F;
  canvas.polygon({base + side, base + along, base - side}, colour);
}

/// Shares a row among those of two actions that are allowed.
void add_button_row(std::vector<TouchButton>& buttons, Rect row, float gap, rules::ActionSet allowed,
                    std::vector<rules::Action> actions) {
  std::erase_if(actions, [&](rules::Action action) { return !allowed.contains(action); });
  const int count = static_cast<int>(actions.size());
  for (int index = 0; index < count; ++index) {
    buttons.push_back({actions[static_cast<std::size_t>(index)], row.column(index, count, gap)});
  }
}

}  // namespace

std::vector<TouchButton> touch_buttons(Rect left, Rect right, rules::ActionSet actions, bool left_handed) {
  using enum rules::Action;
  const float gap = left.w / 32;
  Rect moving = left_handed ? right : left;
  Rect turning = left_handed ? left : right;
  std::vector<TouchButton> buttons;
  add_button_row(buttons, moving.cut_top(moving.h * 0.55F, gap), gap, actions, {Left, Right});
  add_button_row(buttons, turning.cut_top(turning.h * 0.55F, gap), gap, actions, {Anticlockwise, Clockwise});
  // The drops are toward the middle of the screen, and the rarer actions in its corners.
  add_button_row(buttons, moving, gap, actions,
                 left_handed ? std::vector{Soft, Hold} : std::vector{Hold, Soft});
  add_button_row(buttons, turning, gap, actions,
                 left_handed ? std::vector{Flip, Drop} : std::vector{Drop, Flip});
  return buttons;
}

std::optional<rules::Action> button_under(std::span<const TouchButton> buttons, Vec finger) {
  constexpr float kLongestMiss = 16;
  float least = kLongestMiss;
  std::optional<rules::Action> nearest;
  for (const auto& [action, rect] : buttons) {
    const float miss = std::hypot(std::max({rect.x - finger.x, finger.x - rect.right(), 0.F}),
                                  std::max({rect.y - finger.y, finger.y - rect.bottom(), 0.F}));
    if (miss >= least) continue;
    least = miss;
    nearest = action;
  }
  return nearest;
}

void draw_arrow(Canvas& canvas, Vec from, Vec to, float thickness, Colour colour) {
  const Vec way = to - from;
  const Vec head = way * (3 * thickness / std::hypot(way.x, way.y));
  canvas.line(from, to - head * 0.9F, thickness, colour);
  draw_arrow_head(canvas, to - head, head, colour);
}

void draw_turn_arrow(Canvas& canvas, Vec centre, float radius, bool clockwise, Colour colour) {
  constexpr int kSegments = 12;
  constexpr float kStep = 1.5F * std::numbers::pi_v<float> / kSegments;
  const float sense = clockwise ? 1 : -1;
  // Counted back from the top of the circle, where the head is.
  const auto point = [&](float steps) {
    return centre + Vec{-sense * std::sin(steps * kStep), -std::cos(steps * kStep)} * radius;
  };
  for (int segment = 0; segment < kSegments; ++segment) {
    const auto at = static_cast<float>(segment);
    canvas.line(point(at - 0.15F), point(at + 1.15F), radius * 0.3F, colour);
  }
  draw_arrow_head(canvas, point(0), {sense * radius * 0.8F, 0}, colour);
}

void draw_touch_button(Canvas& canvas, const TouchButton& button, bool held) {
  const Rect rect = button.rect;
  const float size = std::min({rect.w * 0.16F, rect.h * 0.24F, 17.F});
  const Colour resting = button.action == rules::Action::Drop ? theme::kAccent : theme::kText;
  canvas.rounded(rect, size, held ? theme::kAccent : theme::kRaised);
  draw_action_sign(canvas, rect, button.action, size, held ? theme::kOnAccent : resting);
}

void draw_action_sign(Canvas& canvas, Rect rect, rules::Action action, float size, Colour ink) {
  using enum rules::Action;
  const Vec centre = rect.centre();
  const TextStyle words{.size = std::max(size * 1.25F, 10.F),
                        .colour = ink,
                        .align = Align::Centre,
                        .role = TextRole::Decoration};
  switch (action) {
    case Left: draw_arrow_head(canvas, centre + Vec{size * 0.6F, 0}, {-size * 1.4F, 0}, ink); break;
    case Right: draw_arrow_head(canvas, centre - Vec{size * 0.6F, 0}, {size * 1.4F, 0}, ink); break;
    case Soft: draw_arrow_head(canvas, centre - Vec{0, size * 0.6F}, {0, size * 1.4F}, ink); break;
    case Drop:
      draw_arrow(canvas, centre - Vec{0, size * 1.1F}, centre + Vec{0, size * 0.7F}, size * 0.36F, ink);
      canvas.fill({centre.x - size, centre.y + size * 0.85F, 2 * size, size * 0.3F}, ink);
      break;
    case Clockwise:
    case Anticlockwise: draw_turn_arrow(canvas, centre, size * 0.95F, action == Clockwise, ink); break;
    case Hold: canvas.text(rect.inset(2, 0), tr("Hold"), words); break;
    case Flip: canvas.text(rect.inset(2, 0), "180°", words); break;
  }
}

}  // namespace tenwide::ui
