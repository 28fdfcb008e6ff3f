#include "client/ui/screens/ambience.hpp"

#include <algorithm>
#include <utility>

namespace tenwide::ui {
namespace {

constexpr Millis kSkyChange = 900;
constexpr Millis kEntrance = 160;

/// From 1 at the start of a change to 0 at its end.
float share_left(Millis end, Millis length, Millis now) {
  return std::clamp(static_cast<float>(end - now) / static_cast<float>(length), 0.F, 1.F);
}

}  // namespace

void Ambience::update(Context& context) {
  // So that a stack which hovers at the line makes nothing flicker.
  constexpr Millis kDangerLasts = 1500;
  const Millis now = context.now;
  const client::Settings& settings = context.settings();
  Mood mood = context.mood;
  if (mood.danger) danger_until_ = now + kDangerLasts;
  if (!mood.in_game) danger_until_ = now;
  mood.danger = now < danger_until_;
  mood_ = mood;

  // Without its fade, the red would be a flash.
  if (settings.reduced_motion) mood.danger = false;
  if (const Sky wanted = Sky::of(mood); wanted != to_) {
    from_ = sky_at(now);
    to_ = wanted;
    sky_settles_at_ = settings.reduced_motion ? now : now + kSkyChange;
    context.redraw_in(0);
  }

  follow_screens(context);
  // A piece that can be moved must be seen at once.
  if (settings.reduced_motion || context.top().playing()) entered_at_ = 0;
}

void Ambience::play_music(Context& context) const {
  const bool heard = context.has_focus && !context.embedded();
  context.platform.play_music(mood_, heard ? context.settings().music_volume : 0);
}

void Ambience::follow_screens(const Context& context) {
  const std::size_t before = std::exchange(depth_, context.screens().size());
  if (std::exchange(screen_, context.top().name()) == context.top().name() || before == 0) return;
  entrance_side_ = depth_ < before ? -1 : 1;
  entered_at_ = context.now + kEntrance;
}

Sky Ambience::sky_at(Millis now) const {
  return to_.mixed(from_, share_left(sky_settles_at_, kSkyChange, now));
}

void Ambience::draw_sky(Context& context, Canvas& canvas) {
  constexpr Millis kSkyFrame = 45;
  const Millis now = context.now;
  if (now < sky_settles_at_) context.redraw_in(kSkyFrame);
  sky_at(now).draw(canvas);
  sky_vertices_ = canvas.picture().vertices.size();
}

void Ambience::draw_entrance(Context& context, Canvas& canvas) const {
  constexpr float kSlide = 14;
  const float left = share_left(entered_at_, kEntrance, context.now);
  if (left == 0) return;
  canvas.fade_and_shift(sky_vertices_, 1 - 0.8F * left * left, entrance_side_ * kSlide * left * left);
  context.redraw_in(16);
}

}  // namespace tenwide::ui
