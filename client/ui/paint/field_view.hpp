#pragma once

#include <optional>

#include "client/ui/paint/canvas.hpp"
#include "common/rules/board.hpp"

namespace tenwide::ui {

/// The rows above a modern field that an upright I fills when it is kicked up from where it appears.
inline constexpr int kHeadroom = 4;

struct FieldStyle {
  bool ghost = false;
  bool distinct = false;  ///< Every kind of cell has a mark and a lightness of its own.
  bool hidden = false;    ///< Only the empty well is drawn.
  bool danger = false;    ///< The well glows red from its top.
  /// The space above the field, in cells. If the piece reaches higher, the rows there are drawn flatter.
  int headroom = 0;
  std::optional<rules::Placement> hint;
  bool hold_first = false;  ///< The hint is for the piece that Hold brings.
};

/// The largest field of square, whole-pixel cells in the middle of `area`.
Rect fit_field(const Canvas& canvas, Rect area);
Rect cell_rect(Rect field, rules::Point cell);

/// The player's choice, or else the theme's.
Colour colour_of(const Canvas& canvas, rules::Cell cell, bool distinct);
void draw_tile(Canvas& canvas, Rect rect, rules::Cell cell, bool distinct, float opacity = 1);
/// In any colour, and with the mark of a kind of cell, if one is given.
void draw_tile(Canvas& canvas, Rect rect, Colour full, rules::Cell mark = rules::Cell::Empty,
               float opacity = 1);
void draw_ghost(Canvas& canvas, Rect rect, rules::Cell cell);
void draw_field(Canvas& canvas, Rect field, const rules::Board& board, const FieldStyle& look);
/// A piece as it appears, in the middle of `box`.
void draw_piece(Canvas& canvas, Rect box, float cell, rules::Piece piece,
                const rules::RotationSystem& rotation, bool distinct, float opacity = 1);
/// Pending garbage as a bar as high as the field: red where it is due, and amber where it is not yet.
void draw_meter(Canvas& canvas, Rect bar, const rules::Board& board);

}  // namespace tenwide::ui
