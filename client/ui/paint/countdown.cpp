#include "client/ui/paint/countdown.hpp"

#include <string>

namespace tenwide::ui {
namespace {

constexpr Millis kCountdownBeat = 500;

}  // namespace

Millis countdown_beat(Millis left) {
  return (left + kCountdownBeat - 1) / kCountdownBeat;
}

void draw_countdown(Canvas& canvas, Rect field, Millis left, bool reduced_motion) {
  const float side = field.w * 0.42F;
  const Rect disc = field.centred(side, side).moved(0, -field.h / 8);
  if (!reduced_motion) {
    const float rest = static_cast<float>((left - 1) % kCountdownBeat) / kCountdownBeat;
    const Rect ring = disc.inset(-side * 0.35F * (1 - rest * rest));
    canvas.outline(ring, ring.w / 2, 2, theme::kAccent.faded(rest * 0.7F));
  }
  canvas.rounded(disc, side / 2, theme::kPanel);
  canvas.outline(disc, side / 2, 3, theme::kAccent);
  canvas.text(disc, std::to_string(countdown_beat(left)), {side * 0.6F, theme::kAccent, Align::Centre, true});
}

}  // namespace tenwide::ui
