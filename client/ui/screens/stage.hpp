#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/paint/effects.hpp"
#include "client/ui/paint/seat_view.hpp"
#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

/// The seats of a game or a match, wherever they come from.
struct Scene {
  std::string game_id;
  rules::Mode mode = rules::Mode::Classic;
  std::vector<SeatView> seats;
  std::size_t first_choice = 0;  ///< The seat to show large, until another is chosen or it is out.
  std::optional<rules::Placement> hint;

  /// Gives a place to every seat that is out.
  void rank_the_fallen();
};

/// The session's table. Without one, a single empty seat in this mode.
Scene scene_of(const client::Session& session, rules::Mode otherwise = rules::Mode::Classic);

/// Draws a scene with its effects, and plays its sounds.
class Stage {
 public:
  ClassicPanel draw_classic(Context& context, Canvas& canvas, const Scene& scene);
  /// One seat, two side by side, or one large and the rest in a grid. Returns the large field.
  Rect draw(Context& context, Gui& gui, Rect room, const Scene& scene);
  /// The same for the session's table, whose server is told which seat is large.
  Rect draw_live(Context& context, Gui& gui, Rect room, const Scene& scene);

  /// After a jump in time, nothing is new.
  void forget() { effects_.clear(); }

 private:
  void choose_large(const Scene& scene);
  Rect draw_large(Context& context, Canvas& canvas, Rect room, const Scene& scene, std::size_t seat);
  void draw_grid(Context& context, Gui& gui, Rect room, const Scene& scene);
  void draw_effects(Context& context, Canvas& canvas, Rect field, const Scene& scene, std::size_t seat);

  std::string game_id_;
  std::size_t large_ = 0;
  bool chosen_ = false;
  std::optional<std::size_t> reported_;
  std::map<std::size_t, Effects> effects_;
};

/// The ping, the watchers and whether it is practice, a few words each.
std::vector<std::string> status_of(Context& context);
/// Cuts a bar from the foot of the window, with `lead` and the status in it, and a button. Returns whether
/// that was pressed.
bool draw_status_bar(Context& context, Gui& gui, Rect& room, const std::string& lead,
                     const std::string& label);
/// What a wide window has room for beside the classic panel: who is playing, and the player's own keys.
void draw_panel_margins(Context& context, Canvas& canvas, Rect panel, const SeatView& seat);
/// The classic panel's status and its three buttons. Returns whether the last was pressed.
bool draw_panel_buttons(Context& context, Gui& gui, Rect& column, std::string_view key,
                        const std::string& label);

}  // namespace tenwide::ui
