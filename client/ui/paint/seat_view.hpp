#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/ui/paint/field_view.hpp"

namespace tenwide::ui {

/// One player's game as it is to be shown.
struct SeatView {
  std::string_view name;
  bool bot = false;
  bool own = false;
  bool paused = false;
  const rules::Board* board = nullptr;  ///< Null until the first snapshot.
  int place = 0;                        ///< In a match, once it is known.
};

/// A name, and after it the label if it is a bot's.
void draw_name(Canvas& canvas, Rect rect, std::string_view name, bool bot, TextStyle style = {});
/// A word on a plate across the middle of a field.
void draw_banner(Canvas& canvas, Rect field, std::string_view words, Colour colour = theme::kText);
/// The line round a field, which is red when the stack is high.
void draw_frame(Canvas& canvas, Rect field, const rules::Board& board, bool hidden);
/// The banner of a seat whose part in a match is over.
void draw_outcome(Canvas& canvas, Rect field, const SeatView& seat);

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

/// Places for `count` small fields, with space above them and names below, as large as fit.
std::vector<Rect> grid_of(const Canvas& canvas, Rect area, int count);
/// Returns the field.
Rect draw_small_player(Canvas& canvas, Rect place, const SeatView& seat, bool distinct);

}  // namespace tenwide::ui
