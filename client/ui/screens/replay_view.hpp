#pragma once

#include <memory>

#include "client/ui/screens/replay_loader.hpp"
#include "client/ui/screens/replay_player.hpp"
#include "client/ui/screens/scene_view.hpp"

namespace tenwide::ui {

/// A replay that has loaded, with its controls and its tools.
class ReplayView {
 public:
  /// The loader that gave the playback must outlive it.
  ReplayView(std::unique_ptr<replay::Playback> playback, Millis now, std::string_view viewer,
             const ReplayLoader& source)
      : player_(std::move(playback), now, viewer), source_(source) {}

  /// As for a Screen.
  bool take(const InputEvent& event);
  void update(Context& context);
  /// Its dialog may cover the whole window, so draw it last.
  void draw(DrawContext& context, Gui& gui, Rect area);

  [[nodiscard]] bool has_dialog() const { return more_open_; }
  /// Empty if the player has been erased.
  [[nodiscard]] std::string followed_name() const;

 private:
  [[nodiscard]] bool in_match() const { return player_.playback().games().size() > 1; }
  [[nodiscard]] bool from_server() const { return !source_.game_id().empty(); }
  [[nodiscard]] bool reportable(const DrawContext& context) const;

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
  const ReplayLoader& source_;
  bool more_open_ = false;
};

}  // namespace tenwide::ui
