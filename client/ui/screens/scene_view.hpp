#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/ui/paint/compact_seat.hpp"
#include "client/ui/paint/effects.hpp"
#include "client/ui/paint/seat_view.hpp"
#include "client/ui/screens/draw_context.hpp"

namespace tenwide::ui {

/// The seats of a game or a match, wherever they come from.
struct Scene {
  std::string game_id;
  rules::SharedRuleset ruleset;
  std::vector<SeatView> seats;
  std::size_t first_choice = 0;  ///< The seat to show large, until another is chosen or it is out.
  std::optional<rules::Placement> hint;
  bool hold_first = false;  ///< The hint is for the piece that Hold brings.

  /// Gives a place to every seat that is out.
  void assign_places();
};

/// The session's table. Without one, a single empty seat under these rules.
Scene scene_of(const client::Session& session, const rules::SharedRuleset& otherwise = {});

/// Draws a scene with its effects, and plays its sounds. A scene must be given to `update` before it is
/// drawn.
class SceneView {
 public:
  /// The height that `draw_compact` leaves for the status at the top of each side.
  static constexpr float kSideHead = 44;

  /// Chooses the large seat, and starts the effects and the sounds of what is new.
  void update(Context& context, const Scene& scene);
  /// The same for the session's table, whose server is told which seat is large.
  void update_live(Context& context, const Scene& scene);

  ClassicPanel draw_classic(DrawContext& context, Canvas& canvas, const Scene& scene) const;
  /// One seat, two side by side, or one large and the rest in a grid. Returns the large field.
  Rect draw(DrawContext& context, Gui& gui, Rect area, const Scene& scene);
  /// The same on a touch screen, with a place for a `menu` button if asked. On a wide screen the small fields
  /// are to the sides, and leave `side_foot` free under them.
  CompactLayout draw_compact(DrawContext& context, Gui& gui, Rect area, const Scene& scene, bool menu,
                             float side_foot = 0);

  [[nodiscard]] bool shows_own(const Scene& scene) const {
    return scene.seats.size() == 1 || scene.seats[large_].own;
  }
  [[nodiscard]] std::size_t large_seat() const { return large_; }
  /// Shows this seat large, as a press on its small field does. The scene has been given to `update`.
  void choose_seat(std::size_t seat);

  /// After a jump in time, nothing is new.
  void forget() { effects_.clear(); }

 private:
  void choose_large(const Scene& scene, Millis now);
  void enlarge(std::size_t seat);
  Rect draw_large(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene,
                  std::size_t seat) const;
  CompactLayout draw_compact_seat(DrawContext& context, Canvas& canvas, Rect area, const Scene& scene,
                                  std::size_t seat, CompactExtras extras) const;
  CompactLayout draw_upright(DrawContext& context, Gui& gui, Rect area, const Scene& scene, bool menu);
  static FieldStyle large_style(const DrawContext& context, const Scene& scene);
  void draw_over_large(DrawContext& context, Canvas& canvas, Rect field, const Scene& scene,
                       std::size_t seat) const;
  /// The large seat is the player's own, and is still in.
  [[nodiscard]] bool steered(const Scene& scene) const;
  [[nodiscard]] std::vector<std::size_t> small_seats(const Scene& scene, bool compact) const;
  void draw_small(DrawContext& context, Gui& gui, const Scene& scene, const std::vector<std::size_t>& seats,
                  const std::vector<Rect>& places);
  void draw_effects(DrawContext& context, Canvas& canvas, Rect field, const Scene& scene,
                    std::size_t seat) const;

  std::string game_id_;
  std::size_t large_ = 0;
  bool just_chosen_ = false;
  bool chosen_when_out_ = false;  // The player wants to see that field, although nothing happens on it.
  std::optional<Millis> large_out_at_;
  std::optional<std::size_t> reported_;
  std::map<std::size_t, Effects> effects_;
};

/// Says over the player's field that it stands still because the link is silent, if that is so.
void draw_cut_off(const DrawContext& context, Canvas& canvas, Rect field);
/// The ping, the watchers and whether it is practice, a few words each.
std::vector<std::string> status_of(const DrawContext& context);
/// `lead` and the status in one line.
std::string status_line(const DrawContext& context, const std::string& lead);
/// Cuts a bar from the foot of the window, with `lead` and the status in it, and a button. Returns whether
/// that was pressed.
bool draw_status_bar(DrawContext& context, Gui& gui, Rect& area, const std::string& lead,
                     const std::string& label);
/// What a wide window shows beside the classic panel: who is playing, and the player's own controls.
void draw_panel_margins(const DrawContext& context, Canvas& canvas, Rect panel, const Scene& scene);
/// The classic panel's status and its three buttons. Returns whether the last was pressed.
bool draw_panel_buttons(DrawContext& context, Gui& gui, Rect& column, const Scene& scene, WidgetKey key,
                        const std::string& label);

}  // namespace tenwide::ui
