#include "client/ui/paint/confetti.hpp"

#include <algorithm>
#include <cmath>

#include "common/rules/random.hpp"

namespace tenwide::ui {

bool draw_confetti(Canvas& canvas, Rect area, Millis elapsed) {
  constexpr Millis kLatestStart = 1200;
  constexpr Millis kFallTime = 2000;
  constexpr float kAreaOfEach = 4000;
  if (elapsed >= kLatestStart + kFallTime) return false;
  area = area.inset(16, 6);  // For the size of a tile, and its swing.
  const int count = std::clamp(static_cast<int>(area.w * area.h / kAreaOfEach), 24, 90);
  for (int index = 0; index < count; ++index) {
    // The same tiles in every frame, with nothing to keep between frames.
    const std::uint64_t bits = rules::sip_hash({}, 0, index);
    const auto share = [&](int byte) { return static_cast<float>(bits >> (8 * byte) & 255) / 255; };
    const float age = (static_cast<float>(elapsed) - share(0) * kLatestStart) / kFallTime;
    if (age <= 0 || age >= 1) continue;
    const float angle = 6 * share(1) + age * (share(2) - 0.5F) * 16;
    const Vec arm = Vec{std::cos(angle), std::sin(angle)} * (2.5F + 2.5F * share(3));
    const Vec across{-arm.y, arm.x};
    const Vec at{area.x + area.w * share(4) + 2 * arm.x, area.y + area.h * age * (0.5F + share(5) / 2)};
    canvas.polygon({at + arm, at + across, at - arm, at - across},
                   theme::kCells[1 + index % 7].faded(std::min(age * 10, (1 - age) * 3)));
  }
  return true;
}

}  // namespace tenwide::ui
