#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "client/ui/paint/sky.hpp"
#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// What goes on round whichever screen is shown: the sky, the music, and a new screen's entrance. It asks
/// for frames only while something changes.
class Ambience {
 public:
  /// After the screens have been updated.
  void update(Context& context);
  /// Once in each turn of the loop.
  void play_music(Context& context) const;
  /// Starts a picture.
  void draw_sky(Context& context, Canvas& canvas);
  /// Fades in what was drawn over the sky. Widgets work at their final places all the while.
  void draw_entrance(Context& context, Canvas& canvas) const;

 private:
  void follow_screens(const Context& context);
  [[nodiscard]] Sky sky_at(Millis now) const;

  Mood mood_;
  Sky from_ = Sky::of({});
  Sky to_ = from_;
  Millis sky_settles_at_ = 0;
  Millis danger_until_ = 0;

  std::string_view screen_;
  std::size_t depth_ = 0;
  float entrance_side_ = 0;  // 1 from the right, and -1 from the left.
  Millis entered_at_ = 0;    // When the entrance is over.
  std::size_t sky_vertices_ = 0;
};

}  // namespace tenwide::ui
