#include "client/ui/paint/sky.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tenwide::ui {

Sky Sky::of(const Mood& mood) {
  if (!mood.in_game) return {rgb(0x1F1C52), rgb(0x2A5CB8), 0.6F};
  // No stage is red, which is kept for danger.
  constexpr std::array<std::array<std::uint32_t, 2>, 6> kStages{{{0x111D48, 0x2660C8},
                                                                 {0x0B2840, 0x149CB8},
                                                                 {0x0C2C2E, 0x1EA070},
                                                                 {0x23281E, 0xA89A28},
                                                                 {0x2A1646, 0xA040C0},
                                                                 {0x191854, 0x6450E8}}};
  const auto [high, low] = kStages[static_cast<std::size_t>(mood.stage) % kStages.size()];
  const float reach = 0.45F + 0.04F * static_cast<float>(std::min(mood.stage, 13));
  return mood.danger ? Sky{rgb(0x4A1228), rgb(0xC83048), reach} : Sky{rgb(high), rgb(low), reach};
}

Sky Sky::mixed(const Sky& other, float share) const {
  return {high.mixed(other.high, share), low.mixed(other.low, share), std::lerp(reach, other.reach, share)};
}

void Sky::draw(Canvas& canvas) const {
  // Lowest in the middle, where the field and the words are.
  constexpr std::array kHeights{1.F, 0.74F, 0.84F, 0.5F, 0.36F, 0.42F, 0.56F, 0.68F, 0.94F, 0.82F};
  const Rect area = canvas.area();
  // No pixel is painted twice or blended, since some machines draw without a graphics card.
  for (std::size_t index = 0; index < kHeights.size(); ++index) {
    Rect above = area.column(static_cast<int>(index), kHeights.size(), 0);
    const float height = reach * kHeights[index];
    const Rect column = above.cut_bottom(area.h * height);
    const Colour meeting = theme::kBackdrop.mixed(high, height);
    canvas.gradient(above, high, meeting);
    canvas.gradient(column, meeting, theme::kBackdrop.mixed(low, 0.1F + 0.3F * kHeights[index]));
  }
}

}  // namespace tenwide::ui
