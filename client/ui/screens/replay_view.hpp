#pragma once

#include <memory>

#include "client/ui/screens/replay_player.hpp"
#include "client/ui/screens/scene_view.hpp"

namespace tenwide::ui {

/// A replay that has loaded, with its controls and its tools.
class ReplayView {
 public:
  /// `save` stores the replay's file. It is empty for one that came from a file.
  ReplayView(std::unique_ptr<replay::Playback> playback, Millis now, std::string_view viewer, Intent save)
      : player_(std::move(playback), now, viewer), save_(std::move(save)) {}

  /// As for a Screen.
  bool take(const InputEvent& event);
  void update(Context& context);
  void draw(DrawContext& context, Gui& gui);

 private:
  [[nodiscard]] bool in_match() const { return player_.playback().games().size() > 1; }

  void step(bool forward);
  void open(Context& context, ScreenPtr screen);
  void save_fumen(Context& context);

  void draw_keys(Canvas& canvas, Rect strip) const;
  void draw_track(DrawContext& context, Gui& gui, Rect track, float zoom);
  void draw_player_choice(DrawContext& context, Gui& gui, Rect rect, float size);
  /// `place` gives each button's rectangle.
  void draw_tools(DrawContext& context, Gui& gui, const std::function<Rect()>& place, float size);
  void draw_more(DrawContext& context, Gui& gui, bool with_tools);

  ReplayPlayer player_;
  SceneView scene_view_;
  Intent save_;
  bool more_open_ = false;
};

/// Tells the player where a file was saved, or why it was not.
void report_saving(Context& context, const OrError<std::string>& saved);

}  // namespace tenwide::ui
