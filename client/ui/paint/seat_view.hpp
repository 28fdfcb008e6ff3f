#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/statistics.hpp"
#include "common/rules/handicap.hpp"

namespace tenwide::ui {

/// One player's game as it is to be shown.
struct SeatView {
  std::string_view name;
  bool bot = false;
  bool own = false;
  bool paused = false;
  const rules::Board* board = nullptr;  ///< Null until the first snapshot.
  int place = 0;                        ///< In a match, once it is known.

  std::uint32_t member = 0;
  unsigned team = 0;
  rules::Handicap handicap;
  std::optional<int> rating;
  std::optional<std::size_t> knocked_out_by;
  std::string_view knocked_out_by_name;
  OwnFigures figures;

  [[nodiscard]] bool out() const {
    return board != nullptr && board->over() && board->ending != rules::Ending::Survived;
  }
  /// Its stack is near the top, or will be once its garbage has risen.
  [[nodiscard]] bool in_danger() const;
  /// That of its name.
  [[nodiscard]] Colour colour() const;
};

inline constexpr float kBarCells = 0.55F;

/// A name, and after it the label if it is a bot's.
void draw_name(Canvas& canvas, Rect rect, std::string_view name, bool bot, TextStyle style = {});
/// A word on a plate across the middle of a field.
void draw_banner(Canvas& canvas, Rect field, std::string_view words, Colour colour = theme::kText);
/// A large field in its frame. In a match it also has its garbage bar, which takes `kBarCells` to its left,
/// its counts of back-to-backs and combos, and its outcome.
void draw_framed_field(Canvas& canvas, Rect field, const SeatView& seat, const rules::Board& board,
                       bool in_match, FieldStyle look);
/// Corners round the field that the player attacks.
void draw_sights(Canvas& canvas, Rect field);

struct ClassicPanel {
  Rect whole;
  Rect field;
  Rect column;  ///< What is left of the right-hand column, under the lines and the next piece.
};

/// The portrait panel, in the middle of the canvas.
ClassicPanel draw_classic_panel(Canvas& canvas, const SeatView& seat, FieldStyle look);

/// The width that `draw_player` takes if it has this height.
float player_width(float height, const rules::Mechanics& mechanics = rules::kModernMechanics);
/// A field with its hold, previews, statistics, garbage meter and name. Returns the field.
Rect draw_player(Canvas& canvas, Rect area, const SeatView& seat, const rules::SharedRuleset& ruleset,
                 bool in_match, FieldStyle look);

/// Places for `count` small fields, with space above them and names below, as large as fit or as
/// `widest` allows.
std::vector<Rect> grid_of(const Canvas& canvas, Rect area, int count, float widest = 1000);
/// The field in one of those places.
Rect small_field_in(const Canvas& canvas, Rect place);
/// Returns the field.
Rect draw_small_player(Canvas& canvas, Rect place, const SeatView& seat, bool distinct);

}  // namespace tenwide::ui
