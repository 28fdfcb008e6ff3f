#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/paint/compact_seat.hpp"
#include "client/ui/paint/effects.hpp"
#include "client/ui/paint/seat_view.hpp"
#include "client/ui/screens/draw_context.hpp"
#include "client/ui/screens/match_events.hpp"
#include "client/ui/screens/match_layout.hpp"
#include "client/ui/screens/scene.hpp"

namespace tenwide::ui {

/// Draws a scene with its effects, and plays its sounds. A scene must be given to `update` before it is
/// drawn.
class SceneView {
 public:
  /// Chooses the large seat, and starts the effects and the sounds of what is new.
  void update(Context& context, const Scene& scene);
  /// The same for the session's table, whose server is told which seat is large.
  void update_live(Context& context, const Scene& scene);

  ClassicPanel draw_classic(DrawContext& context, Canvas& canvas, const Scene& scene) const;
  /// Returns the large field.
  Rect draw(DrawContext& context, Gui& gui, Rect area, const Scene& scene);
  /// A solo game on a touch screen, with a place for a `menu` button if asked.
  CompactLayout draw_compact(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene,
                             bool menu) const;
  /// Two seats or more. Every panel of the layout that it returns has its field.
  MatchLayout draw_match(DrawContext& context, Gui& gui, Rect area, const Scene& scene, MatchExtras extras,
                         std::string status);

  [[nodiscard]] bool shows_own(const Scene& scene) const {
    return scene.seats.size() == 1 || scene.seats[large_].own;
  }
  [[nodiscard]] std::size_t large_seat() const { return large_; }
  /// Shows this seat large, as a press on its small field does. The scene has been given to `update`.
  void choose_seat(std::size_t seat);

  /// After a jump in time, nothing is new.
  void forget() {
    effects_.clear();
    events_ = {};
  }

 private:
  void choose_large(const Scene& scene, Millis now);
  void enlarge(std::size_t seat);
  void follow_match(Context& context, const Scene& scene);
  /// Notes in the panel where its field is.
  void draw_panel(DrawContext& context, Canvas& canvas, SeatPanel& panel, const Scene& scene) const;
  void draw_small_seats(DrawContext& context, Gui& gui, const Scene& scene, const MatchLayout& layout);
  /// Those that the large seat sends or gets, or else the others.
  void draw_strikes(DrawContext& context, Canvas& canvas, const Scene& scene, const MatchLayout& layout,
                    bool of_large) const;
  void draw_effects(DrawContext& context, Canvas& canvas, Rect field, const Scene& scene,
                    std::size_t seat) const;

  std::string game_id_;
  std::size_t large_ = 0;
  bool just_chosen_ = false;
  bool chosen_when_out_ = false;  // The player wants to see that field, although nothing happens on it.
  std::optional<Millis> large_out_at_;
  std::optional<std::size_t> reported_;
  std::map<std::size_t, Effects> effects_;
  MatchEvents events_;
  Millis count_ = 0;
};

/// Says over the player's field that it stands still because the link is silent, if that is so.
void draw_cut_off(const DrawContext& context, Canvas& canvas, Rect field);
/// The ping, the watchers and whether it is practice, a few words each.
std::vector<std::string> status_of(const DrawContext& context);
/// `lead` and the status in one line.
std::string status_line(const DrawContext& context, const std::string& lead);
/// What a wide window shows beside the classic panel: who is playing, and the player's own controls.
void draw_panel_margins(const DrawContext& context, Canvas& canvas, Rect panel, const Scene& scene);
/// The classic panel's status and its three buttons. Returns whether the last was pressed.
bool draw_panel_buttons(DrawContext& context, Gui& gui, Rect& column, const Scene& scene, WidgetKey key,
                        const std::string& label);

}  // namespace tenwide::ui
