#include "client/ui/paint/key_strip.hpp"

#include <algorithm>
#include <variant>
#include <vector>

#include "client/ui/paint/touch_buttons.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

constexpr float kBetweenKeys = 3;

float key_width(rules::Action action, float height) {
  return height * (action == rules::Action::Hold || action == rules::Action::Flip ? 1.5F : 1.05F);
}

struct KeyRun {
  rules::Action action;
  Millis time = 0;
  int count = 1;
};

/// Where repeats are not told, any moves in one direction are a run.
std::vector<KeyRun> runs_of(std::span<const rules::Event> events) {
  std::vector<KeyRun> runs;
  for (const rules::Event& event : events) {
    const auto* action = std::get_if<rules::Action>(&event.what);
    if (action == nullptr) continue;
    const bool repeat = event.keying != rules::Keying::Press && !is_press(*action, rules::Keying::Repeat);
    if (repeat && !runs.empty() && runs.back().action == *action) {
      ++runs.back().count;
    } else {
      runs.push_back({*action, event.time});
    }
  }
  return runs;
}

}  // namespace

void draw_action_key(Canvas& canvas, Rect rect, rules::Action action, bool lit) {
  canvas.rounded(rect, 4, lit ? theme::kAccent : theme::kRaised);
  draw_action_sign(canvas, rect, action, rect.h * 0.32F, lit ? theme::kOnAccent : theme::kText);
}

void draw_keypad(Canvas& canvas, Rect strip, rules::ActionSet actions, rules::ActionSet lit) {
  for (const rules::Action action : rules::kActions) {
    const float width = key_width(action, strip.h);
    if (actions.contains(action) && width <= strip.w)
      draw_action_key(canvas, strip.cut_left(width, kBetweenKeys), action, lit.contains(action));
  }
}

void draw_key_sequence(Canvas& canvas, Rect strip, std::span<const rules::Event> events, Millis time) {
  const TextStyle small{strip.h * 0.5F, theme::kMuted};
  for (const KeyRun& run : runs_of(events)) {
    const std::string count = run.count > 1 ? fmt::format("×{}", run.count) : "";
    const float width = key_width(run.action, strip.h);
    if (width + canvas.width_of(count + "…", small.size) + 2 * kBetweenKeys > strip.w) {
      canvas.text(strip, "…", small);
      return;
    }
    draw_action_key(canvas, strip.cut_left(width, kBetweenKeys), run.action, run.time <= time);
    if (!count.empty()) strip.cut_left(canvas.text(strip, count, small), kBetweenKeys);
  }
}

}  // namespace tenwide::ui
